#include "physics/wireframe.hpp"

#include "physics/bullet.hpp"

namespace cubist::physics {
namespace {

/// Bullet breaks a shape into lines, here in the shape's own frame.
class LineCollector final : public btIDebugDraw {
public:
    LineCollector(const Rigid& pose, LineKind kind, std::vector<Line>& lines)
        : pose_(pose), kind_(kind), lines_(lines) {}

    void drawLine(const btVector3& from, const btVector3& to, const btVector3&) override {
        lines_.push_back({pose_.point(from_bullet(from)), pose_.point(from_bullet(to)), kind_});
    }

    void drawContactPoint(const btVector3&, const btVector3&, btScalar, int,
                          const btVector3&) override {}
    void reportErrorWarning(const char*) override {}
    void draw3dText(const btVector3&, const char*) override {}
    void setDebugMode(int) override {}
    [[nodiscard]] int getDebugMode() const override { return DBG_DrawWireframe; }

private:
    Rigid pose_;
    LineKind kind_;
    std::vector<Line>& lines_;
};

} // namespace

void add_wireframe(BodyShape shape, glm::vec3 size, const Rigid& pose, LineKind kind,
                   std::vector<Line>& lines) {
    constexpr int y_axis = 1;
    const btVector3 no_color(0, 0, 0);
    LineCollector collector(pose, kind, lines);
    if (shape == BodyShape::box) {
        collector.drawBox(to_bullet(-size), to_bullet(size), no_color);
    } else {
        const float half_height = shape == BodyShape::capsule ? size.y / 2 : 0;
        collector.drawCapsule(size.x, half_height, y_axis, btTransform::getIdentity(), no_color);
    }
}

} // namespace cubist::physics
