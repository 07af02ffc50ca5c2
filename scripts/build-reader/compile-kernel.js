/**
 * Compiles AssemblyScript to WebAssembly.
 * @param {string} entry
 * @returns {Promise<Uint8Array>}
 */
export async function compileKernel(entry) {
  // Imported here because it takes a second to load, and most builds do not need it.
  const { main } = await import("assemblyscript/asc");
  /** @type {Uint8Array | undefined} */
  let kernel;
  const flags = ["--outFile", "kernel.wasm", "-O3", "--enable", "simd", "--runtime", "stub", "--noAssert"];
  const { error, stderr } = await main([entry, ...flags], {
    writeFile(_name, contents) {
      if (typeof contents !== "string") kernel = contents;
    },
  });
  if (error || !kernel) throw new Error(`The reader's kernel did not compile.\n${stderr.toString()}`);
  return kernel;
}
