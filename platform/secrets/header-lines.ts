/** Reads `Name: value` lines, as the SDKs read their `*_CUSTOM_HEADERS`. A line with no colon is passed over. */
export function parseHeaderLines(text = ''): [name: string, value: string][] {
  return text.split('\n').flatMap((line): [string, string][] => {
    const colon = line.indexOf(':');
    return colon < 0 ? [] : [[line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim()]];
  });
}

/** Each value, and what follows a scheme such as `Bearer` in it. */
export function listHeaderValues(text?: string): string[] {
  return parseHeaderLines(text).flatMap(([, value]) => [value, value.replace(/^\w+ +/, '')]);
}
