#include "bundled.hpp"

#include <cubist/animation/clip_sampler.hpp>
#include <cubist/animation/skinning.hpp>
#include <cubist/scene/draw_list.hpp>
#include <cubist/scene/scene.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace host {
namespace {

using namespace cubist;

/// A triangle's corner as it is drawn.
struct Corner {
    /// From the camera.
    glm::vec3 position;
    /// The colour in the middle of the triangle.
    Rgba texel;
};

/// The texel under the middle of the triangle that starts at an index.
glm::ivec2 middle_texel(const FlatMesh& mesh, std::size_t first, const Texture& texture) {
    glm::vec2 uv(0);
    for (const std::uint32_t index : std::span(mesh.indices).subspan(first, 3)) {
        uv += mesh.vertices[index].uv / 3.0F;
    }
    return glm::fract(uv) * glm::vec2(texture.cell_size());
}

/// Does on the CPU what a Vulkan renderer would, with no help from cubist's skinning.
class SoftwareBackend : public Backend {
public:
    std::map<Instance, std::vector<Corner>> draw(const Scene& scene, const Camera& camera) {
        list_.gather(scene, *this, camera);
        std::map<Instance, std::vector<Corner>> drawn;
        for (const DrawBatch& batch : list_.batches()) {
            for (const DrawItem& item : batch.items) {
                drawn[item.instance] = draw_item(*batch.model, item, *scene.atlas());
            }
        }
        return drawn;
    }

private:
    static std::vector<glm::vec3> morphed(const Model& model, const PoseView& pose) {
        std::vector<glm::vec3> points(model.mesh.vertices.size());
        std::ranges::transform(model.mesh.vertices, points.begin(), &Vertex::position);
        for (std::size_t morph = 0; morph < pose.morph_weights.size(); ++morph) {
            for (const VertexOffset& offset : model.morphs[morph].vertices) {
                points[offset.vertex] += pose.morph_weights[morph] * offset.position;
            }
        }
        return points;
    }

    static glm::vec3 skinned(const FlatMesh& mesh, const PoseView& pose, std::size_t vertex,
                             glm::vec3 point) {
        if (mesh.weights.empty()) {
            return mesh.bones.empty() ? point : pose.palette[mesh.bones[vertex]].point(point);
        }
        const SkinWeights& skin = mesh.weights[vertex];
        glm::vec3 sum(0);
        for (int i = 0; i < 4; ++i) {
            sum += skin.weights[i] * pose.palette[skin.matrices[i]].point(point);
        }
        return sum;
    }

    static bool is_hidden(const Model& model, const PoseView& pose, std::size_t vertex) {
        const auto matrix = model.mesh.leading_matrix(vertex);
        return matrix && !pose.hidden_bones.empty() &&
               pose.hidden_bones[model.skeleton.bone_of(*matrix)] != 0;
    }

    /// Reads from the backend's own pages, to which it uploads each sprite once.
    Rgba sample(Atlas& atlas, const Texture& texture, glm::ivec2 texel) {
        const Sprite& sprite = *atlas.add(texture);
        for (; uploaded_ < atlas.sprite_count(); ++uploaded_) {
            upload(atlas.sprite(uploaded_));
        }
        const Sprite::Cell cell = sprite.cells.front();
        const Image& image = sprite.stands_alone ? *sprite.texture.image : pages_.at(cell.page);
        return image.at(cell.corner.x + texel.x, cell.corner.y + texel.y);
    }

    void upload(const Sprite& sprite) {
        if (sprite.stands_alone) {
            return;
        }
        const Sprite::Cell cell = sprite.cells.front();
        if (!pages_.contains(cell.page)) {
            pages_[cell.page] = Image::filled(glm::ivec2(Atlas::page_size), {});
        }
        const Image padded = sprite.padded_cell(0);
        const glm::ivec2 corner = cell.corner - Atlas::padding;
        for (int y = 0; y < padded.size.y; ++y) {
            std::copy_n(&padded.at(0, y), padded.size.x,
                        &pages_[cell.page].at(corner.x, corner.y + y));
        }
    }

    std::vector<Corner> draw_item(const Model& model, const DrawItem& item, Atlas& atlas) {
        const FlatMesh& mesh = model.mesh;
        const std::vector<glm::vec3> points = morphed(model, item.pose);
        std::vector<Corner> corners;
        for (const MeshPart& part : mesh.parts) {
            const auto texture = item.pose.materials[part.material].texture;
            for (std::size_t i = part.first_index; i < part.first_index + part.index_count; ++i) {
                const std::uint32_t vertex = mesh.indices[i];
                if (is_hidden(model, item.pose, vertex)) {
                    continue;
                }
                Corner& corner = corners.emplace_back(Corner{
                    item.placement.point(skinned(mesh, item.pose, vertex, points[vertex])), {}});
                if (texture) {
                    const Texture& image = item.pose.textures[*texture];
                    corner.texel = sample(atlas, image, middle_texel(mesh, i - i % 3, image));
                }
            }
        }
        return corners;
    }

    DrawList list_;
    std::map<int, Image> pages_;
    std::size_t uploaded_ = 0;
};

class OwnBackend : public testing::Test {
protected:
    /// Far enough out that a float could not tell the model's corners apart.
    const Transform place{
        .position = {3e7, 64, -3e7}, .rotation = rotation_zyx({0, 1, 0}), .scale = glm::vec3(1.5F)};
    const Camera camera =
        Camera::looking_at(place.position + glm::dvec3(0, 2, 12), place.position, 1);
    BundledLibrary library;
    Scene scene{library};
    SoftwareBackend backend;

    Instance add(const ModelPtr& model) {
        const Instance instance = scene.create_instance(model, place).value();
        EXPECT_TRUE(scene.add_to_renderer(instance, backend));
        return instance;
    }

    void expect_surface(Instance instance, const PoseView& pose) {
        const std::vector<Corner> drawn = backend.draw(scene, camera).at(instance);
        const FlatMesh mesh = posed_mesh(*scene.model_of(instance), pose);
        ASSERT_FALSE(drawn.empty());
        ASSERT_EQ(drawn.size(), mesh.indices.size());
        const Affine to_view = Placement::of(place).relative_to(camera.position);
        for (const MeshPart& part : mesh.parts) {
            const auto texture = pose.materials[part.material].texture;
            for (std::size_t i = part.first_index; i < part.first_index + part.index_count; ++i) {
                const glm::vec3 expected = to_view.point(mesh.vertices[mesh.indices[i]].position);
                ASSERT_LT(glm::distance(drawn[i].position, expected), 1e-3F) << "corner " << i;
                if (texture) {
                    const Texture& image = pose.textures[*texture];
                    const glm::ivec2 texel = middle_texel(mesh, i - i % 3, image);
                    ASSERT_EQ(drawn[i].texel, image.image->at(texel.x, texel.y)) << "corner " << i;
                }
            }
        }
    }
};

TEST_F(OwnBackend, ReproducesThePosedSurfaceOfEachFormat) {
    const std::vector<std::pair<ModelRequest, std::string>> cases{
        {robot, "walk"},
        {"cubist:geo/tortoise.geo.json", "walk"},
        {"cubist:models/lantern.json", ""},
        {"cubist:models/toadstools.obj", ""},
        {"cubist:models/windmill.glb", "turn"},
        {{"cubist:models/gardener.pmx", {.animations = {"cubist:animations/wave.vmd"}}}, "wave"}};
    for (const auto& [request, clip] : cases) {
        SCOPED_TRACE(request.key.str());
        const ModelPtr model = library.load(request).value();
        const Instance instance = add(model);
        ASSERT_TRUE(clip.empty() || scene.play(instance, clip));
        scene.advance(0.3);

        const Pose pose =
            ClipSampler(model, clip.empty() ? nullptr : model->find_clip(clip)).at(0.3).value();
        expect_surface(instance, pose.view());
    }
}

TEST_F(OwnBackend, SeesHiddenBonesAndSwappedTextures) {
    const Instance instance = add(library.model(robot).value());
    scene.advance(0);
    const std::size_t whole = backend.draw(scene, camera).at(instance).size();

    const Rgba green(0, 255, 0, 255);
    ASSERT_TRUE(scene.set_bone_visible(instance, "head", false));
    ASSERT_TRUE(
        scene.set_texture(instance, 0, Texture::from("green", Image::filled({4, 4}, green))));
    scene.advance(0);

    const std::vector<Corner> headless = backend.draw(scene, camera).at(instance);
    EXPECT_LT(headless.size(), whole);
    EXPECT_EQ(headless.front().texel, green);
    expect_surface(instance, scene.pose(instance).value());
}

TEST_F(OwnBackend, GetsOnlyItsOwnInstancesThatAreInView) {
    const ModelPtr model = library.model(robot).value();
    const Instance seen = add(model);
    const Instance behind = add(model);
    const Instance removed = add(model);
    ASSERT_TRUE(scene.create_instance(model, place));
    ASSERT_TRUE(scene.set_transform(behind, {.position = camera.position + glm::dvec3(0, 0, 9)}));
    ASSERT_TRUE(scene.remove_instance(removed));
    scene.advance(0);

    const auto drawn = backend.draw(scene, camera);
    EXPECT_EQ(drawn.size(), 1);
    EXPECT_TRUE(drawn.contains(seen));
}

} // namespace
} // namespace host
