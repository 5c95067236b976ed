# Checks that each pull request is done. It needs no secret, so it also works for forks.
# Copy it to .github/workflows/, and replace OWNER and REF with where your copy of sentinel is, and its commit.
name: verify
on: [pull_request, merge_group]

permissions:
  contents: read
  # These two are only for the last step.
  security-events: write
  actions: read

jobs:
  sentinel:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Install your project's own dependencies here.
      - run: npm ci
      - uses: OWNER/sentinel@REF
        id: sentinel
      # Leave this out if the repository has no code scanning.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && github.event_name == 'pull_request' && steps.sentinel.outputs.sarif-file != '' }}
        with:
          sarif_file: ${{ steps.sentinel.outputs.sarif-file }}
          category: sentinel-verify
