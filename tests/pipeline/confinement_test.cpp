#include "base/failure.hpp"
#include "cubist/loading/load_context.hpp"
#include "cubist/pipeline/library.hpp"
#include "support/fixtures.hpp"
#include "support/outcomes.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;

/// In which the file that a model names is the only fault there can be.
FileMap models_naming(const std::string& image, const std::string& buffer) {
    return {{"image.obj",
             "mtllib image.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1"},
            {"image.mtl", "newmtl m\nmap_Kd " + image},
            {"buffer.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
                "buffers": [{{"uri": "{}", "byteLength": 36}}],
                "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
                "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
                "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
                "nodes": [{{"mesh": 0}}], "scenes": [{{"nodes": [0]}}]}})",
                                        buffer)}};
}

class Confinement : public testing::Test {
protected:
    /// Puts `<stem>.png` and `<stem>.bin` there.
    void plant(const std::string& stem) const {
        disk.write(stem + ".png", png({1, 1}, red));
        disk.write(stem + ".bin", Bytes(36, '\0'));
    }

    /// Which of `<stem>.png` and `<stem>.bin` a model in that folder can read.
    [[nodiscard]] std::string reach(const std::string& folder, const std::string& stem) const {
        for (const auto& [name, content] : models_naming(stem + ".png", stem + ".bin")) {
            disk.write(fmt::format("{}/{}", folder, name), content);
        }
        const auto load = [&](const char* name) {
            Library library({.executor = make_thread_pool(1)});
            return library.load(library.add_file(disk / folder / name).value());
        };
        const bool has_image = !load("image.obj").value()->textures.at(0).is_placeholder;
        return std::string(has_image ? "image " : "") + (load("buffer.gltf") ? "buffer" : "");
    }

    TempFolder disk;
};

TEST_F(Confinement, AModelInAPackReadsNothingOutsideIt) {
    const std::string models = "pack/assets/d/models";
    disk.write("pack/pack.mcmeta", "{}");
    plant("pack/assets/d/other/inside");
    plant("secret");
    EXPECT_EQ(reach(models, "../other/inside"), "image buffer");

    std::filesystem::create_directory_symlink(disk.path(), disk / models / "up");
    for (const std::string extension : {".png", ".bin"}) {
        std::filesystem::create_symlink(disk / ("secret" + extension),
                                        disk / models / ("link" + extension));
        ASSERT_EQ(mkfifo((disk / models / ("pipe" + extension)).c_str(), 0600), 0);
    }
    const std::string absolute = (disk / "secret").string();
    for (const std::string& stem :
         std::vector<std::string>{"../../../../secret", R"(..\\..\\..\\..\\secret)",
                                  "%2e%2e/%2e%2e/%2e%2e/%2e%2e/secret", absolute,
                                  "file://" + absolute, "file:" + absolute, "d:../../../../secret",
                                  "..:../secret", "up/secret", "link", "pipe"}) {
        EXPECT_EQ(reach(models, stem), "") << stem;
    }
}

TEST_F(Confinement, ABareFileReadsItsFolderAndTheImagesOfANearbyTextureFolder) {
    for (const char* stem :
         {"a/b/c/Below/own", "a/b/Textures/near", "a/textures/mob/two", "textures/three",
          "a/b/skin", "a/photo", "a/b/Pictures/photo", "a/b/work/textures/secret"}) {
        plant(stem);
    }
    EXPECT_EQ(reach("a/b/c", "below/OWN"), "image buffer");
    EXPECT_EQ(reach("a/b/c", "../skin"), "image ");
    EXPECT_EQ(reach("a/b/c", "../textures/near"), "image ");
    EXPECT_EQ(reach("a/b/c", "../../textures/mob/two"), "image ");
    for (const std::string& stem : std::vector<std::string>{
             "../../../textures/three", "../../photo", "%2e%2e%2f%2e%2e%2fphoto",
             "../Pictures/photo", "../Textures/../../photo", "../work/textures/secret",
             (disk / "a/photo").string(), "file:" + (disk / "a/photo").string()}) {
        EXPECT_EQ(reach("a/b/c", stem), "") << stem;
    }

    // What counts is the file that a link leads to, not the link's name.
    disk.write("a/b/Textures/private.key", png({1, 1}, red));
    std::filesystem::create_symlink("../Textures/private.key", disk / "a/b/c/link.png");
    std::filesystem::create_directory_symlink("Pictures", disk / "a/b/maps");
    EXPECT_EQ(reach("a/b/c", "link"), "");
    EXPECT_EQ(reach("a/b/c", "../maps/photo"), "");
}

TEST_F(Confinement, ABareFileReadsNoPipeOrDevice) {
    std::filesystem::create_directory(disk / "own");
    for (const std::string extension : {".png", ".bin"}) {
        ASSERT_EQ(mkfifo((disk / ("own/pipe" + extension)).c_str(), 0600), 0);
        std::filesystem::create_symlink("/dev/zero", disk / ("own/device" + extension));
    }
    EXPECT_EQ(reach("own", "pipe"), "");
    EXPECT_EQ(reach("own", "device"), "");
}

/// A library with a bare model of the user's, and a format whose model is the image that it names.
class SharedLibrary : public Confinement {
protected:
    SharedLibrary() {
        library.pipelines().add(
            {".image"},
            {"image", [](LoadContext& context) -> Result<Model> {
                 const Key named = or_throw(context.read()).bytes;
                 if (named.path().ends_with(".image")) {
                     return context.load(named).map([](const ModelPtr& model) { return *model; });
                 }
                 return context.read_texture(named).map(
                     [](Texture texture) { return Model{.textures = {std::move(texture)}}; });
             }});
        plant("mine/secret");
        plant("mine/skin");
        own = add("mine/own.image", secret);
    }

    Key add(const std::string& path, const std::string& content) {
        disk.write(path, content);
        return library.add_file(disk / path).value();
    }

    void add_stranger(const std::string& content) {
        library.add_pack(make_memory_source("stranger", {{"assets/s/a.image", content}}));
    }

    Library library{{.executor = make_thread_pool(1)}};
    std::string secret = "file:" + (disk / "mine/secret.png").string();
    Key own;
};

TEST_F(SharedLibrary, APackReadsNoBareFileEvenOnceItHasBeenDecoded) {
    add_stranger(secret);
    EXPECT_THAT(error_of(library.load("s:a.image")), HasSubstr("out of reach"));
    EXPECT_EQ(library.load(own).value()->textures.at(0).image->at(0, 0), red);
    EXPECT_THAT(error_of(library.load("s:a.image")), HasSubstr("out of reach"));
    EXPECT_FALSE(library.has_changes());
}

TEST_F(SharedLibrary, APackCannotHaveABareModelReadForIt) {
    add_stranger(own.str());
    EXPECT_THAT(error_of(library.load("s:a.image")), HasSubstr("out of reach"));
}

TEST_F(SharedLibrary, APacksModelGainsNothingFromTheBareModelThatNamesIt) {
    add_stranger(secret);
    EXPECT_THAT(error_of(library.load(add("mine/wrapper.image", "s:a.image"))),
                HasSubstr("out of reach"));
}

TEST_F(SharedLibrary, ABareFileReadsNothingAroundAnother) {
    const Key other = add("theirs/a.image", secret);
    ASSERT_TRUE(library.load(own));
    EXPECT_THAT(error_of(library.load(other)), HasSubstr("no such file within reach"));
}

TEST_F(SharedLibrary, AFileThatTheHostGivesOpensOnlyItself) {
    add_stranger(secret);
    const Key skin = library.add_file(disk / "mine/skin.png").value();
    EXPECT_FALSE(library.load({"s:a.image", {.texture = skin}}));
    EXPECT_EQ(library.load({"s:a.image", {.texture = secret}}).value()->textures.at(0).name,
              secret);
}

TEST_F(SharedLibrary, APackCannotStandInForABareFile) {
    library.add_pack(make_memory_source(
        "stranger", {{"assets/file" + (disk / "mine/secret.png").string(), png({1, 1}, blue)}}));
    EXPECT_EQ(library.load(own).value()->textures.at(0).image->at(0, 0), red);
    EXPECT_THAT(library.session()->packs().list(), testing::IsEmpty());
}

TEST_F(SharedLibrary, AReloadNoticesAChangeAroundABareFile) {
    ASSERT_TRUE(library.load(own));
    library.reload();
    EXPECT_EQ(library.reload().unchanged, 1);
    disk.write("mine/secret.png", png({1, 1}, green));
    library.reload();
    EXPECT_EQ(library.model(own).value()->textures.at(0).image->at(0, 0), green);
}

TEST_F(Confinement, AFileFindsItsPackAndOnlyARealOne) {
    const auto key_of = [this](const std::string& path) {
        disk.write(path, "");
        const Key key = Library({.executor = make_thread_pool(1)}).add_file(disk / path).value();
        return key == Key("file", (disk / path).string()) ? "bare" : key.str();
    };
    EXPECT_EQ(key_of("mod/assets/d/models/block/a.json"), "d:models/block/a.json");
    EXPECT_EQ(key_of("mod/assets/d/models/a.obj"), "d:models/a.obj");
    EXPECT_EQ(key_of("mod/assets/d/models/a.glb"), "bare");
    EXPECT_EQ(key_of("game/assets/My Art/models/a.obj"), "bare");
    EXPECT_EQ(key_of("rp/models/entity/a.geo.json"), "bare");

    disk.write("mod/pack.mcmeta", "{}");
    disk.write("rp/manifest.json", "{}");
    EXPECT_EQ(key_of("mod/assets/d/models/a.glb"), "d:models/a.glb");
    EXPECT_EQ(key_of("rp/models/entity/a.geo.json"), "minecraft:models/entity/a.geo.json");
}

TEST_F(Confinement, APipeIsNotAModel) {
    ASSERT_EQ(mkfifo((disk / "a.obj").c_str(), 0600), 0);
    EXPECT_THAT(error_of(Library().add_file(disk / "a.obj")),
                testing::EndsWith("a.obj: not a regular file"));
}

TEST_F(Confinement, ALibraryKnowsTheFilesThatAModelIsMadeFrom) {
    plant("skin");
    for (const auto& [name, content] : models_naming("SKIN.png", "skin.bin")) {
        disk.write(name, content);
    }
    Library library;
    const Key key = library.add_file(disk / "image.obj").value();
    ASSERT_TRUE(library.load(key));
    EXPECT_THAT(library.files(key),
                testing::ElementsAre(disk / "image.mtl", disk / "image.obj", disk / "skin.png"));
}

} // namespace
} // namespace cubist::test
