tier1: { provider: command, command: node agent/fixer.js, max_iterations: 1 }
tier2: { enabled: false }
gates:
  integration: node --input-type=module --eval "await import('./src/catalogue.js'); await import('./src/members.js')"
