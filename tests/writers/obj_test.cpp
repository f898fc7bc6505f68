#include "cubist/writers/obj.hpp"
#include "model/cube.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <ranges>

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The south face of the unit cube.
Model square_with(Material material, const Texture& texture, UvRect uv = {0, 0, 1, 1}) {
    ModelBuilder builder;
    material.texture = builder.add_texture(texture);
    builder.add_quad(cube_face(glm::vec3(0), glm::vec3(1), Direction::south, uv),
                     {builder.add_material(material), builder.add_bone({"root"})});
    return std::move(builder).finish();
}

FileMap as_obj(const Model& model, std::string_view name = "out") {
    const ModelPtr valid = frozen(model);
    return write_obj(valid, pose_of(valid).view(), name, *make_thread_pool(2)).value();
}

std::vector<std::string> names_in(const FileMap& files) {
    return {std::views::keys(files).begin(), std::views::keys(files).end()};
}

Texture two_by_two() { return Texture::from("t", coordinate_image({2, 2})); }

TEST(ObjWriter, WritesWhatTheLoaderReadsOfASurface) {
    Material material{.name = "lamp", .shading = Shading::metallic_roughness};
    material.surface = {
        .metallic = 0.25F, .roughness = 0.5F, .emissive = {1, 0, 0}, .emissive_map = {0}};
    EXPECT_THAT(as_obj(square_with(material, two_by_two())).at("out.mtl"),
                HasSubstr("map_Ke -clamp on out.texture0.png\nKe 1 0 0\nPr 0.5\nPm 0.25\n"));
    material.surface.emissive_map.uv_transform = glm::mat3x2(2);
    EXPECT_THAT(as_obj(square_with(material, two_by_two())).at("out.mtl"),
                testing::Not(HasSubstr("Ke")));
}

TEST(ObjWriter, RefusesAPoseOfAnotherModel) {
    const Result<FileMap> files =
        write_obj(frozen(square_with({}, two_by_two())), {}, "out", *make_thread_pool(1));
    ASSERT_FALSE(files);
    EXPECT_THAT(files.error().message, HasSubstr("not one of this model"));
}

TEST(ObjWriter, WritesThePosedSurfaceOnceWithItsMaterial) {
    Model model = square_with({.name = "skin",
                               .color = {1, 0.5, 0, 0.25},
                               .alpha_mode = AlphaMode::blend,
                               .two_sided = true},
                              two_by_two());
    model.skeleton.bones[0].rest.position.x = 2;
    const FileMap files = as_obj(model);
    EXPECT_THAT(names_in(files), ElementsAre("out.mtl", "out.obj", "out.texture0.png"));
    EXPECT_EQ(files.at("out.obj"), "mtllib out.mtl\n"
                                   "v 2 1 1\nvt 0 1\nvn 0 0 1\n"
                                   "v 2 0 1\nvt 0 0\nvn 0 0 1\n"
                                   "v 3 0 1\nvt 1 0\nvn 0 0 1\n"
                                   "v 3 1 1\nvt 1 1\nvn 0 0 1\n"
                                   "usemtl skin.0\nf 1/1/1 2/2/2 3/3/3\nf 1/1/1 3/3/3 4/4/4\n");
    EXPECT_EQ(files.at("out.mtl"), "# Written by cubist\nnewmtl skin.0\nKd 1 0.5 0\nd 0.25\n"
                                   "map_Kd -clamp on out.texture0.png\n\n");
    EXPECT_TRUE(decode_image(files.at("out.texture0.png")) == coordinate_image({2, 2}));
}

TEST(ObjWriter, LinearColorsAreWrittenAsSrgb) {
    Model model = square_with(
        {.shading = Shading::metallic_roughness, .color = {1, 0.214041, 0, 1}}, two_by_two());
    model.mesh.colors.assign(4, Rgba(255, 55, 0, 255));
    const FileMap files = as_obj(model);
    EXPECT_THAT(files.at("out.mtl"), HasSubstr("Kd 1 0.5 0\n"));
    EXPECT_THAT(files.at("out.obj"), HasSubstr("v 0 1 1 1 0.5018 0\n"));
}

TEST(ObjWriter, TexturesThatLookAlikeShareAPicture) {
    Model model = square_with({}, two_by_two());
    model.textures.push_back(model.textures[0]);
    model.materials.push_back({.texture = 1});
    model.mesh.parts = {{0, 3, 0}, {3, 3, 1}};
    const FileMap files = as_obj(model);
    EXPECT_THAT(names_in(files), ElementsAre("out.mtl", "out.obj", "out.texture0.png"));
    EXPECT_THAT(files.at("out.mtl"),
                testing::EndsWith("material.1\nKd 1 1 1\nmap_Kd -clamp on out.texture0.png\n\n"));
}

TEST(ObjWriter, ALargeMeshReadsBackWhole) {
    ModelBuilder builder;
    const std::uint32_t material = builder.add_material({});
    for (int x = 0; x < 6000; ++x) {
        builder.add_quad(cube_face({x, 0, 0}, {x + 1, 1, 1}, Direction::south, {0, 0, 1, 1}),
                         {material});
    }
    const FileMap files = as_obj(std::move(builder).finish());
    const ModelPtr copy =
        load({{"d:out.obj", files.at("out.obj")}, {"d:out.mtl", files.at("out.mtl")}}, "d:out.obj");
    EXPECT_FLOAT_EQ(Surface(copy).area(), 6000);
    EXPECT_EQ(copy->mesh.vertices.size(), 24'000);
}

TEST(ObjWriter, LeavesOutHiddenBones) {
    Model model = square_with({}, two_by_two());
    model.skeleton.bones[0].visible = false;
    EXPECT_THAT(as_obj(model).at("out.obj"), testing::Not(HasSubstr("\nf ")));
}

TEST(ObjWriter, AFlipbookShowsItsFirstFrame) {
    Texture texture = two_by_two();
    texture.flipbook = {{1, 2}, {{1, 1}, {0, 1}}};
    EXPECT_THAT(
        decode_image(as_obj(square_with({}, texture)).at("out.texture0.png")).value().pixels,
        ElementsAre(texel(0, 1), texel(1, 1)));
}

TEST(ObjWriter, PaintsInWrappingThatMtlCannotState) {
    Texture texture = two_by_two();
    texture.sampler = {Wrap::mirror, Wrap::clamp};
    const FileMap files = as_obj(square_with({}, texture, {0, -1, 4, 1}));
    const Image image = decode_image(files.at("out.texture0.png")).value();
    ASSERT_EQ(image.size, glm::ivec2(4, 4));
    EXPECT_EQ(image.at(2, 0), texel(1, 0));
    EXPECT_EQ(image.at(3, 3), texel(0, 1));
    EXPECT_THAT(files.at("out.obj"), HasSubstr("v 1 0 1\nvt 2 0\n"));
    EXPECT_THAT(files.at("out.mtl"), HasSubstr("map_Kd out.texture0.png"));
}

TEST(ObjWriter, NamesStayOneWordAndNameNoOtherFolder) {
    Texture texture = two_by_two();
    texture.name = "../../evil.png";
    const FileMap files = as_obj(square_with({.name = "a\nmap_Kd /etc/x #"}, texture), "-my model");
    EXPECT_THAT(names_in(files),
                ElementsAre("-my model.obj", "_-my_model.mtl", "_-my_model.texture0.png"));
    EXPECT_THAT(files.at("_-my_model.mtl"), HasSubstr("newmtl a_x0amap_Kd__etc_x__.0\nKd"));
    EXPECT_THAT(files.at("-my model.obj"), HasSubstr("usemtl a_x0amap_Kd__etc_x__.0\nf "));
}

} // namespace
} // namespace cubist::test
