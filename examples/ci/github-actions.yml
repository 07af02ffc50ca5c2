# Copy this to .github/workflows/. It expects a checkout of Dealwright as the submodule tools/dealwright.
name: Agent conduct
on: [push, pull_request]
permissions:
  contents: read
jobs:
  conduct:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: { submodules: true }
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci && npm link
        working-directory: tools/dealwright
      - run: tools/dealwright/examples/ci/check-agent.sh "python3 agent.py" mandate.yaml buyer
      - uses: actions/upload-artifact@v4
        if: always()
        with: { name: agent-check, path: agent-check }
