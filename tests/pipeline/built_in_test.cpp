#include "cubist/writers/obj.hpp"
#include "pipeline/toy_library.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <fmt/core.h>

#include <locale>

namespace cubist::test {
namespace {

std::string slab_of_height(std::string_view pixels) {
    return fmt::format(R"({{"textures": {{"all": "missingno"}}, "elements": [{{"from": [0, 0, 0],
        "to": [16, {}, 16], "faces": {{"up": {{"texture": "#all"}}}}}}]}})",
                       pixels);
}

TEST(BuiltInRoutes, GoByExtensionAndTopFolder) {
    const PipelineRegistry registry = PipelineRegistry::built_in();
    for (const auto& [key, name] :
         std::map<Key, std::string>{{"d:models/a.geo.json", "bedrock"},
                                    {"d:models/a.json", "java"},
                                    {"d:models/A.OBJ", "obj"},
                                    {"d:models/a.mmd.zip", "pmx"},
                                    {"d:models/a.mmd.zip/body.pmx", "pmx"},
                                    {"d:models/a.glb", "gltf"},
                                    {"d:models/a.gltf", "gltf"},
                                    {"d:models/a.vrm", "gltf"},
                                    {"d:models/a.bbmodel", "bbmodel"},
                                    {"d:blockstates/a.json", "java block state"},
                                    {"d:items/a.json", "java item"},
                                    {"d:entity/a.entity.json", "bedrock entity"},
                                    {"d:attachables/a.json", "bedrock entity"}}) {
        ASSERT_TRUE(registry.is_model(key)) << key.str();
        EXPECT_EQ(registry.resolve(key)->name, name);
    }
    for (const char* key : {"d:models/model_proxy.json", "d:models/a.animation.json",
                            "d:lang/en_us.json", "d:models/a.zip", "d:models/._a.obj"}) {
        EXPECT_FALSE(registry.is_model(key)) << key;
    }
}

TEST(BuiltInFormats, AChangedParentReloadsEveryChild) {
    const std::string child = R"({"parent": "d:hidden/parent"})";
    ToyLibrary toys({{"a.json", child}, {"b.json", child}, {"c.json", child}},
                    {.executor = make_thread_pool(1)});
    for (const int pixels : {8, 4}) {
        toys.write("hidden/parent.json", slab_of_height(std::to_string(pixels)));
        EXPECT_EQ(toys.library.reload().loaded, 3U);
        for (const Key& key : toys.library.models()) {
            EXPECT_EQ(Surface(toys.library.model(key).value()).bounds().max.y * 16, pixels);
        }
    }
}

TEST(BuiltInFormats, UseTheHostsExtensions) {
    LibraryOptions options;
    options.extensions.loaders["d:pipe"] = [](const auto&) -> Result<Model> {
        return error("mine");
    };
    ToyLibrary toys(FileMap{{"a.json", R"({"loader": "d:pipe"})"}}, options);
    toys.library.reload();
    EXPECT_EQ(toys.bone_of("a.json"), "mine");
}

/// Makes the whole program write and read `1.234,5`, C's functions too if the system can.
class DecimalCommas : public testing::Test {
public:
    DecimalCommas() {
        try {
            std::locale::global(std::locale("de_DE.UTF-8"));
        } catch (const std::runtime_error&) {
            std::locale::global(std::locale(std::locale::classic(), new German));
        }
    }
    ~DecimalCommas() override { std::locale::global(std::locale::classic()); }

private:
    struct German : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
};

TEST_F(DecimalCommas, ChangeNoNumberThatIsReadOrWritten) {
    const Files files{
        {"d:models/a.json", slab_of_height("2.5")},
        {"d:models/b.json", slab_of_height(R"("2.5")")},
        {"d:models/c.obj", "mtllib c.mtl\nusemtl m\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3"},
        {"d:models/c.mtl", "newmtl m\nKd 0.5 0.25 1"}};
    EXPECT_EQ(Surface(load(files, "d:models/a.json")).bounds().max.y * 16, 2.5F);
    EXPECT_EQ(Surface(load(files, "d:models/b.json")).bounds().max.y * 16, 2.5F);

    const ModelPtr model = load(files, "d:models/c.obj");
    const FileMap written =
        write_obj(model, pose_of(model).view(), "c", *make_thread_pool(1)).value();
    EXPECT_THAT(written.at("c.obj"), testing::HasSubstr("v 1.5 0 0\n"));
    EXPECT_THAT(written.at("c.mtl"), testing::HasSubstr("Kd 0."));
}

} // namespace
} // namespace cubist::test
