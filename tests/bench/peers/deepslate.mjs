// deepslate's side of the block benchmarks. Prints the first and the best time in milliseconds, and
// the number of triangles.
//
//   deepslate.mjs models PACK_FOLDER     makes the vertex arrays of every block model
//   deepslate.mjs section PACK_FOLDER    meshes the blocks that section.json lists

import { BlockDefinition, BlockModel, ChunkBuilder, Structure } from "deepslate";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

const REPEATS = 9;
const [job, pack] = process.argv.slice(2);
const atlas = { getTextureUV: () => [0, 0, 1, 1] };
// Vertex arrays are filled as usual, and nothing is uploaded.
const gl = { createBuffer: () => ({}), bindBuffer() {}, bufferData() {}, deleteBuffer() {} };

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
      const mesh = model.getMesh(atlas, {});
      mesh.computeNormals();
      // `texture` would add an array of atlas bounds, which cubist does not make.
      mesh.rebuild(gl, { pos: true, normal: true });
      const uvs = new Float32Array(8 * mesh.quads.length);
      let next = 0;
      for (const quad of mesh.quads) {
        quad.forEach(({ texture }) => {
          uvs[next++] = texture[0];
          uvs[next++] = texture[1];
        });
      }
      quads += uvs.length / 8;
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
