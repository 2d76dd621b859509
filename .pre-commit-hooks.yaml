- id: adaptive-thinking-check
  name: adaptive thinking (check)
  description: Fails on Claude requests that their model rejects, and on deprecated thinking budgets.
  entry: adaptive-thinking-codemod --check
  language: node
  types: [text]
  require_serial: true
- id: adaptive-thinking-fix
  name: adaptive thinking (fix)
  description: Rewrites manual thinking budgets to adaptive thinking, and fails on what is left.
  entry: adaptive-thinking-codemod --write
  language: node
  types: [text]
  require_serial: true
