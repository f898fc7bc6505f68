#include "bench/scene_graph_crowd.hpp"

#include "base/failure.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <osg/AlphaFunc>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Texture2D>
#include <osgViewer/Viewer>

#include <array>
#include <cstring>

namespace cubist::bench {
namespace {

/// With the fixed pipeline and a framebuffer of its own, as Debian's build expects.
void make_context_current(glm::ivec2 size) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    constexpr std::array<EGLint, 9> wanted{EGL_SURFACE_TYPE,
                                           EGL_PBUFFER_BIT,
                                           EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT,
                                           EGL_ALPHA_SIZE,
                                           8,
                                           EGL_DEPTH_SIZE,
                                           24,
                                           EGL_NONE};
    const std::array<EGLint, 5> extent{EGL_WIDTH, size.x, EGL_HEIGHT, size.y, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, wanted.data(), &config, 1, &count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
    if (eglMakeCurrent(display, surface, surface,
                       eglCreateContext(display, config, nullptr, nullptr)) == EGL_FALSE) {
        fail("EGL cannot make a context for OpenSceneGraph");
    }
}

osg::Matrix as_osg(const glm::mat4& matrix) { return osg::Matrix(&matrix[0].x); }

osg::ref_ptr<osg::Geometry> geometry_of(const FlatMesh& mesh, std::size_t bone) {
    const osg::ref_ptr positions = new osg::Vec3Array;
    const osg::ref_ptr normals = new osg::Vec3Array;
    const osg::ref_ptr uvs = new osg::Vec2Array;
    const osg::ref_ptr indices = new osg::DrawElementsUInt(GL_TRIANGLES);
    std::vector<unsigned> renumbered(mesh.vertices.size());
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        if (const auto& [position, normal, uv] = mesh.vertices[index]; mesh.bones[index] == bone) {
            renumbered[index] = static_cast<unsigned>(positions->size());
            positions->push_back({position.x, position.y, position.z});
            normals->push_back({normal.x, normal.y, normal.z});
            uvs->push_back({uv.x, uv.y});
        }
    }
    for (const std::uint32_t index : mesh.indices) {
        if (mesh.bones[index] == bone) {
            indices->push_back(renumbered[index]);
        }
    }
    osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(positions);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->setTexCoordArray(0, uvs);
    geometry->addPrimitiveSet(indices);
    return geometry;
}

void set_material(osg::StateSet& states, const Image& skin) {
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(skin.size.x, skin.size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::memcpy(image->data(), skin.pixels.data(), std::span(skin.pixels).size_bytes());
    const osg::ref_ptr texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    const osg::ref_ptr cutout = new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.01F);
    states.setTextureAttributeAndModes(0, texture);
    states.setAttributeAndModes(cutout);
    states.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
}

} // namespace

struct SceneGraphCrowd::State {
    glm::ivec2 size;
    osgViewer::Viewer viewer;
    /// Each instance's together.
    std::vector<osg::ref_ptr<osg::MatrixTransform>> bones;
};

SceneGraphCrowd::SceneGraphCrowd(const Model& model, std::span<const Transform> places,
                                 const Camera& camera, glm::ivec2 size)
    : state_(std::make_unique<State>()) {
    make_context_current(size);
    state_->size = size;
    std::vector<osg::ref_ptr<osg::Geometry>> shapes;
    for (std::size_t bone = 0; bone < model.skeleton.bones.size(); ++bone) {
        shapes.push_back(geometry_of(model.mesh, bone));
    }
    const osg::ref_ptr root = new osg::Group;
    set_material(*root->getOrCreateStateSet(), *model.textures.at(0).image);
    for (const Transform& place : places) {
        const osg::ref_ptr instance = new osg::MatrixTransform(as_osg(place.matrix().matrix()));
        root->addChild(instance);
        for (const osg::ref_ptr<osg::Geometry>& shape : shapes) {
            instance->addChild(state_->bones.emplace_back(new osg::MatrixTransform));
            state_->bones.back()->addChild(shape);
        }
    }

    osgViewer::Viewer& viewer = state_->viewer;
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, size.x, size.y);
    viewer.setSceneData(root);
    osg::Camera& view = *viewer.getCamera();
    view.setClearColor({0, 0, 0, 0});
    view.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    view.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    view.setProjectionMatrix(as_osg(camera.projection));
    view.setViewMatrix(
        as_osg(Affine::compose(camera.position, camera.rotation).inverse().matrix()));
}

SceneGraphCrowd::~SceneGraphCrowd() = default;

void SceneGraphCrowd::set_pose(std::size_t instance, std::span<const glm::mat4> bones) {
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        state_->bones[instance * bones.size() + bone]->setMatrix(as_osg(bones[bone]));
    }
}

void SceneGraphCrowd::draw() {
    state_->viewer.frame();
    glFinish();
}

Image SceneGraphCrowd::read() const {
    Image image = Image::filled(state_->size, {});
    glReadPixels(0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

} // namespace cubist::bench
