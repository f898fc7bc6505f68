#include "cubist/animation/skinning.hpp"
#include "gl/studio.hpp"

namespace cubist::test {
namespace {

constexpr int ribbon_rows = 8;

/// Upright, with colours that tell where it is read, and shading that tells its normals. It has a
/// chain of four bones and no skin yet.
Model ribbon() {
    Image image = coordinate_image({16, 16});
    for (Rgba& pixel : image.pixels) {
        pixel = {16 * pixel.r, 16 * pixel.g, 200, 255};
    }
    Model model{.materials = {{.shading = Shading::metallic_roughness, .texture = 0}},
                .textures = {Texture::from("ramp", image)}};
    model.textures[0].sampler.filter = Filter::linear;
    FlatMesh& mesh = model.mesh;
    for (std::uint32_t row = 0; row <= ribbon_rows; ++row) {
        const float height = static_cast<float>(row) / ribbon_rows;
        mesh.vertices.push_back({{-0.3F, 1.4F * height - 0.7F, 0}, {-0.6F, 0, 0.8F}, {0, height}});
        mesh.vertices.push_back({{0.3F, 1.4F * height - 0.7F, 0}, {0.6F, 0, 0.8F}, {1, height}});
        if (const std::uint32_t top = 2 * row; row > 0) {
            mesh.indices.insert(mesh.indices.end(), {top, top - 2, top - 1, top, top - 1, top + 1});
        }
    }
    mesh.parts = {{0, 6 * ribbon_rows, 0}};
    model.skeleton.bones = {{"a"}, {"b", 0}, {"c", 1}, {"d", 2}};
    return model;
}

Model boned_ribbon() {
    Model model = ribbon();
    for (std::size_t vertex = 0; vertex < model.mesh.vertices.size(); ++vertex) {
        model.mesh.bones.push_back(static_cast<PaletteIndex>(vertex / 5));
    }
    return model;
}

Model weighted_ribbon(SkinMethod method) {
    Model model = ribbon();
    for (const Vertex& vertex : model.mesh.vertices) {
        const float up = vertex.uv.y;
        const float down = 1 - up;
        model.mesh.weights.push_back(method == SkinMethod::spherical
                                         ? SkinWeights{{0, 2, 0, 0}, {down, up, 0, 0}}
                                         : SkinWeights{{0, 1, 2, 3},
                                                       {down * down * down, 3 * down * down * up,
                                                        3 * down * up * up, up * up * up}});
        if (method != SkinMethod::linear) {
            model.mesh.blends.push_back({method, {0, 0.1F, 0}, {0, -0.1F, 0.05F}, {0.1F, 0.2F, 0}});
        }
    }
    return model;
}

Model morphing_ribbon() {
    Model model = weighted_ribbon(SkinMethod::linear);
    Morph bulge{"vertex"};
    Morph scroll{"uv"};
    for (std::uint32_t vertex = 5; vertex < 14; vertex += 2) {
        bulge.vertices.push_back({vertex, {0.4F, 0, 0.1F}, {0, 0.7F, 0}});
        scroll.vertices.push_back({.vertex = vertex, .uv = {-0.6F, 0.2F}});
    }
    model.morphs = {bulge,
                    scroll,
                    {.name = "material", .materials = {{.color = {-0.9F, -0.5F, 0, 0}}}},
                    {.name = "group", .links = {{0, 0.5F}, {1, 1}, {2, 0.5F}}}};
    return model;
}

class Deformation : public Studio {
protected:
    Instance show_bent(Model model, const Transform& transform = {}) {
        const Instance instance = show(std::move(model), transform);
        for (const char* bone : {"b", "c", "d"}) {
            or_throw(scene.override_bone(
                instance, bone,
                BoneOverride{{0.02F, 0.05F, 0}, rotation_zyx({0.15F, 0.3F, 0.35F})}));
        }
        return instance;
    }

    /// After `change`, the instance must look different, and the same as its `posed_mesh` does.
    void expect_agreement(Instance instance, FunctionRef<Result<void>()> change) {
        const Image before = picture();
        or_throw(change());
        scene.advance(0);
        const Image on_gpu = picture();
        EXPECT_GT(differences(on_gpu, before, 8), 100);
        EXPECT_GT(covered(on_gpu), 200);

        const PoseView pose = or_throw(scene.pose(instance));
        Model baked{posed_mesh(*scene.model_of(instance), pose),
                    {pose.materials.begin(), pose.materials.end()},
                    {pose.textures.begin(), pose.textures.end()}};
        scene.remove_instance(instance);
        EXPECT_LE(differences(picture_of(std::move(baked)), on_gpu, 2), 3);
    }

    void expect_bend_agrees(Model model) {
        expect_agreement(show_bent(std::move(model)), [] { return Result<void>(); });
    }
};

TEST_F(Deformation, OneBone) { expect_bend_agrees(boned_ribbon()); }
TEST_F(Deformation, FourWeights) { expect_bend_agrees(weighted_ribbon(SkinMethod::linear)); }
TEST_F(Deformation, Sdef) { expect_bend_agrees(weighted_ribbon(SkinMethod::spherical)); }
TEST_F(Deformation, Qdef) { expect_bend_agrees(weighted_ribbon(SkinMethod::dual_quaternion)); }

TEST_F(Deformation, MirroredAndStretchedBones) {
    for (const Model& model : {boned_ribbon(), weighted_ribbon(SkinMethod::linear)}) {
        const Instance instance = show_bent(model);
        scene.advance(0);
        expect_agreement(instance, [&] {
            return scene.override_bone(instance, "a", BoneOverride{.scale = {-1.5F, 1, 0.7F}});
        });
    }
}

TEST_F(Deformation, HiddenBones) {
    for (const Model& model : {boned_ribbon(), weighted_ribbon(SkinMethod::linear)}) {
        const Instance instance = show_bent(model);
        scene.advance(0);
        expect_agreement(instance, [&] { return scene.set_bone_visible(instance, "c", false); });
    }
}

TEST_F(Deformation, EachKindOfMorph) {
    for (const char* morph : {"vertex", "uv", "material", "group"}) {
        SCOPED_TRACE(morph);
        const Instance instance = show_bent(morphing_ribbon());
        scene.advance(0);
        expect_agreement(instance, [&] { return scene.set_morph(instance, morph, 0.8F); });
    }
}

TEST_F(Deformation, AMirroredInstanceKeepsItsFrontsBesideAPlainOne) {
    const ModelPtr model = frozen(sheet(unlit(), {}, square({}, 0.2F)));
    const glm::quat turned = rotation_zyx({0, glm::pi<float>(), 0});
    show(model, {.position = {-0.75, 0, 0}});
    show(model, {.position = {-0.25, 0, 0}, .scale = {-1, 1, 1}});
    show(model, {{0.25, 0, 0}, turned});
    show(model, {{0.75, 0, 0}, turned, {-1, 1, 1}});
    const Image image = picture();
    EXPECT_THAT((std::array{image.at(8, 32), image.at(24, 32), image.at(40, 32), image.at(56, 32)}),
                testing::ElementsAre(white, white, clear, clear));
    EXPECT_EQ(stats.draw_calls, 1);
}

} // namespace
} // namespace cubist::test
