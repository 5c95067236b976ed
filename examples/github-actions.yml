# Reviews the commits of each pull request, and shows the findings in GitHub's code scanning.
# Copy it to .github/workflows/sentinel.yml, in a project that has sentinel as a dev dependency.
name: sentinel
on: pull_request

permissions:
  contents: read
  security-events: write
  actions: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - name: Review
        run: npx --no sentinel review "$BASE..HEAD" --fail-on high --sarif > "$RUNNER_TEMP/sentinel.sarif"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
          # Without it, only the free prescan runs.
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: ${{ runner.temp }}/sentinel.sarif
          category: sentinel
