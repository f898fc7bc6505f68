#include "animation/skin_kernel.hpp"
#include "support/matchers.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

RC_GTEST_PROP(SkinKernel, AgreesWithPlainMatricesAtAnyCount, ()) {
    const std::array palette{Affine::compose({1, 2, 3}, rotation_zyx({0.3F, 1, -2})),
                             Affine::compose({0, -1, 0}, rotation_zyx({1, 0, 0}), {-2, 1, 0.5F}),
                             Affine::compose({5, 0, 0}, no_rotation, glm::vec3(0))};
    const auto count = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 200));
    std::vector<Vertex> vertices;
    std::vector<SkinWeights> weights;
    for (std::size_t i = 0; i < count; ++i) {
        const auto t = static_cast<float>(i);
        vertices.push_back({{std::sin(t), t / 99, 1}, {std::cos(t), 0, std::sin(t)}, {t, -t}});
        weights.push_back({{i % 3, 0, 2, 0},
                           i % 2 == 0 ? glm::vec4(1, 0, 0, 0) : glm::vec4(0.1F, 0.6F, 0.1F, 0.2F)});
    }
    std::vector<Vertex> posed(count);
    skin_linearly(std::vector<WideMatrix>(palette.begin(), palette.end()), weights, vertices.data(),
                  posed.data());

    for (std::size_t i = 0; i < count; ++i) {
        glm::mat4 sum(0);
        for (int slot = 0; slot < 4; ++slot) {
            sum += weights[i].weights[slot] * palette[weights[i].matrices[slot]].matrix();
        }
        const Affine matrix = Affine::from(sum);
        const glm::vec3 normal = vertices[i].normal;
        RC_ASSERT(difference(posed[i].position, matrix.point(vertices[i].position)) < 1e-5);
        RC_ASSERT(difference(posed[i].normal,
                             normalize_or(matrix.normal_matrix() * normal, normal)) < 1e-5);
        RC_ASSERT(difference(posed[i].uv, vertices[i].uv) == 0);
    }
}

} // namespace
} // namespace cubist::test
