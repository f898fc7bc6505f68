// deepslate's side of the block benchmarks. Prints the first and the best time in milliseconds, and
// the number of triangles.
//
//   deepslate.mjs models PACK_FOLDER     reads, flattens and meshes every block model
//   deepslate.mjs section PACK_FOLDER    meshes the blocks that section.json lists

import { BlockDefinition, BlockModel, ChunkBuilder, Structure } from "deepslate";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

const REPEATS = 9;
const [job, pack] = process.argv.slice(2);
const atlas = { getTextureUV: () => [0, 0, 1, 1] };

/**
 * @param {string} folder under assets/minecraft
 * @returns {[string, string][]} each file's stem and text
 */
function readTexts(folder) {
  const path = join(pack, "assets/minecraft", folder);
  return readdirSync(path).map((name) => [
    basename(name, ".json"),
    readFileSync(join(path, name), "utf8"),
  ]);
}

/** @param {[string, string][]} texts */
function loadModels(texts) {
  const models = new Map(
    texts.map(([name, text]) => [`block/${name}`, BlockModel.fromJson(JSON.parse(text))]),
  );
  const provider = { models, getBlockModel: (id) => models.get(id.path) ?? null };
  models.forEach((model) => model.flatten(provider));
  return provider;
}

/** @returns {() => number} the work, which gives its number of quads */
function modelsWork() {
  const texts = readTexts("models/block");
  return () => {
    let quads = 0;
    for (const model of loadModels(texts).models.values()) {
      quads += model.getMesh(atlas, {}).quads.length;
    }
    return quads;
  };
}

/** @returns {() => number} */
function sectionWork() {
  const definitions = new Map(
    readTexts("blockstates").map(([name, text]) => [
      name,
      BlockDefinition.fromJson(JSON.parse(text)),
    ]),
  );
  const resources = {
    ...atlas,
    ...loadModels(readTexts("models/block")),
    getBlockDefinition: (id) => definitions.get(id.path),
    getBlockFlags: (id) => ({
      opaque: id.path.startsWith("rock"),
      self_culling: id.path === "glass",
    }),
    getDefaultBlockProperties: () => null,
  };
  const structure = new Structure([16, 16, 16]);
  for (const [name, ...position] of JSON.parse(readFileSync(join(pack, "section.json"), "utf8"))) {
    structure.addBlock(position, name);
  }
  // It fills its vertex arrays as usual, and nothing is uploaded.
  const gl = { createBuffer: () => ({}), bindBuffer() {}, bufferData() {}, deleteBuffer() {} };
  return () =>
    new ChunkBuilder(gl, structure, resources)
      .getMeshes()
      .reduce((quads, mesh) => quads + mesh.quads.length, 0);
}

const work = job === "models" ? modelsWork() : sectionWork();
let quads = 0;
const times = Array.from({ length: REPEATS }, () => {
  const start = performance.now();
  quads = work();
  return performance.now() - start;
});
console.log(times[0], Math.min(...times), 2 * quads);
