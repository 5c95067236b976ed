// A command imports far more than one call of it runs. This has each chunk and library load when it is first used.
import path from 'node:path';

const IMPORT = /^(?:const|let) ([\w$]+) = (require\("[^"]+"\));$/gm;

/** A stand-in gives its variable the real module at the first read, and is then out of the way. */
function deferImports(code) {
  return code.replace(IMPORT, (line, name, required) => {
    // The bundler copies the keys of a module whose default export is used, so that one is needed at once.
    if (code.includes(`\n${name} = `)) return line;
    return `let ${name} = new Proxy({}, { get: (_, key) => (${name} = ${required})[key] });`;
  });
}

function listNeeds({ imports }, chunks, found = new Set()) {
  for (const name of imports) {
    if (found.has(name)) continue;
    found.add(name);
    if (chunks[name]) listNeeds(chunks[name], chunks, found);
  }
  return found;
}

/** The chunk that holds the module `eager` still loads all that it imports at once, however indirectly. */
export function loadOnUse({ eager }) {
  return {
    name: 'load-on-use',
    renderChunk(code, chunk, _options, { chunks }) {
      if (!chunk.moduleIds.includes(eager)) return deferImports(code);
      const locate = (name) => (chunks[name] ? `./${path.posix.relative(path.dirname(chunk.fileName), name)}` : name);
      return [code, ...[...listNeeds(chunk, chunks)].map((name) => `require("${locate(name)}");`)].join('\n');
    },
  };
}
