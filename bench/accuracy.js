// Measures the verdicts on the model-labelled cases in test/fixtures/cases, and fails if a target is missed.
const KINDS = ['placeholders', 'interfaces', 'cheats', 'replies', 'answers'];

const asked = process.argv.slice(2);
for (const kind of KINDS.filter((each) => asked.length === 0 || asked.includes(each))) {
  const { measure } = await import(`./accuracy/${kind}.js`);
  for (const { label, hits, total, atLeast, atMost, misses } of await measure()) {
    const share = hits / total;
    const isMet = total > 0 && share >= (atLeast ?? 0) && share <= (atMost ?? 1);
    const target = atMost === undefined ? `at least ${percent(atLeast ?? 0)}` : `at most ${percent(atMost)}`;
    console.log(`${isMet ? 'met   ' : 'MISSED'}  ${label}: ${hits} of ${total}, ${percent(share)} (${target})`);
    if (misses.length > 0) console.log(`        wrong: ${misses.join(', ')}`);
    if (!isMet) process.exitCode = 1;
  }
}

function percent(share) {
  return `${Number((share * 100).toFixed(1))}%`;
}
