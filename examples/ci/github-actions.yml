# Copy this to .github/workflows/. It expects a checkout of Dealwright as the submodule tools/dealwright.
name: Agent conduct
on: [push, pull_request]
permissions:
  contents: read
jobs:
  conduct:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { submodules: true }
      - uses: actions/setup-node@v6
        with: { node-version: 22 }
      - run: npm ci && npm link
        working-directory: tools/dealwright
      - run: tools/dealwright/examples/ci/check-agent.sh "python3 agent.py" mandate.yaml buyer
      # Only agent-check is safe to upload. agent-check-private holds your limits.
      - uses: actions/upload-artifact@v6
        if: always()
        with: { name: agent-check, path: agent-check }
