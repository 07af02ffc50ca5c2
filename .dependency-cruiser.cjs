/** A folder may import only from the folders before it. See docs/architecture.md. */
const pure = ["base", "deal", "record", "language", "reading", "conduct", "policy", "belief", "strategy", "metrics"];
const layers = [
  ...pure,
  "formats",
  "ledger",
  "models",
  "agents",
  "desk",
  "guard",
  "arena",
  "report",
  "web",
  "server",
  "cli",
  "library",
];

const folders = (names) => `^src/(${names.join("|")})/`;

module.exports = {
  forbidden: [
    ...layers.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-a-later-layer`,
      severity: "error",
      from: { path: folders([layer]) },
      // `#reader-file` is the exception: package.json points it at the host's way to get the reader's model.
      to: { path: folders(layers.slice(index + 1)), dependencyTypesNot: ["aliased-subpath-import"] },
    })),
    {
      name: "pure-code-imports-node",
      severity: "error",
      from: { path: folders(pure) },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "cycle",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
