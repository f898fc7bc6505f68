// `load_once cubist|assimp FILE` loads one model in a process of its own, so that no earlier load
// has warmed the allocator. Both go from the file's name to one array of interleaved vertices and
// one of indices. It prints milliseconds, megabytes and the area of the triangles.

#include "base/failure.hpp"
#include "cubist/pipeline/library.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <chrono>
#include <fstream>
#include <span>

namespace {

/// A line of Linux's account of this process.
double status_megabytes(std::string_view name) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != name) {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

double area_of(const cubist::FlatMesh& mesh) {
    const auto corner = [&mesh](std::size_t i) { return mesh.vertices[mesh.indices[i]].position; };
    double sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        sum += glm::length(glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
    }
    return sum;
}

class CubistLoad {
public:
    explicit CubistLoad(const char* file)
        : model_(cubist::or_throw(library_.load(cubist::or_throw(library_.add_file(file))))) {}

    [[nodiscard]] const cubist::FlatMesh& mesh() const { return model_->mesh; }

private:
    /// Assimp decodes no images either.
    cubist::Library library_{{.keep_pixels = false}};
    cubist::ModelPtr model_;
};

class AssimpLoad {
public:
    explicit AssimpLoad(const char* file) {
        // Only OBJ needs welding to give an indexed mesh.
        const bool welds = std::string_view(file).ends_with(".obj");
        Assimp::Importer importer;
        const aiScene* scene =
            importer.ReadFile(file, welds ? aiProcess_Triangulate | aiProcess_JoinIdenticalVertices
                                          : aiProcess_Triangulate);
        if (scene == nullptr) {
            cubist::fail(importer.GetErrorString());
        }
        const std::span meshes(scene->mMeshes, scene->mNumMeshes);
        std::size_t vertices = 0;
        std::size_t faces = 0;
        for (const aiMesh* mesh : meshes) {
            vertices += mesh->mNumVertices;
            faces += mesh->mNumFaces;
        }
        mesh_.vertices.reserve(vertices);
        mesh_.indices.reserve(3 * faces);
        for (const aiMesh* mesh : meshes) {
            append(*mesh);
        }
    }

    [[nodiscard]] const cubist::FlatMesh& mesh() const { return mesh_; }

private:
    void append(const aiMesh& mesh) {
        if (!mesh.HasNormals() || !mesh.HasTextureCoords(0)) {
            cubist::fail("the model needs normals and UVs");
        }
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            mesh_.vertices.push_back({glm::make_vec3(&mesh.mVertices[i].x),
                                      glm::make_vec3(&mesh.mNormals[i].x),
                                      glm::make_vec2(&mesh.mTextureCoords[0][i].x)});
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                mesh_.indices.push_back(first + index);
            }
        }
    }

    cubist::FlatMesh mesh_;
};

/// The time covers loading and freeing, and the memory is the peak above what was in use before.
template <class Load>
void measure(const char* file) {
    using Clock = std::chrono::steady_clock;
    const double megabytes_before = status_megabytes("VmRSS:");
    const auto start = Clock::now();
    auto load = std::make_unique<Load>(file);
    const auto loaded = Clock::now();
    const double area = area_of(load->mesh());
    const auto checked = Clock::now();
    load.reset();
    const std::chrono::duration<double, std::milli> time =
        (loaded - start) + (Clock::now() - checked);
    fmt::print("{} {} {}\n", time.count(), status_megabytes("VmHWM:") - megabytes_before, area);
}

} // namespace

int main(int argc, char** argv) {
    const cubist::Result<void> result = cubist::guarded([&] {
        if (argc != 3) {
            cubist::fail("usage: load_once cubist|assimp FILE");
        }
        (std::string_view(argv[1]) == "assimp" ? measure<AssimpLoad>
                                               : measure<CubistLoad>)(argv[2]);
    });
    if (!result) {
        std::fputs((result.error().str() + "\n").c_str(), stderr);
    }
    return result ? 0 : 1;
}
