#pragma once

#include "cubist/physics/world.hpp"
#include "state/samples.hpp"
#include "state/workspace.hpp"

namespace viewer {

/// The garden house, with the samples that the packs' proxy files select standing about it.
class Showcase {
public:
    /// Where and how a sample stands.
    struct Part {
        std::string_view sample;
        glm::dvec3 position{0};
        /// Degrees about Y.
        float turn = 0;
        float scale = 1;
        /// The radius of the patch of shade beneath it.
        float shadow = 0;
        /// It walks up and down this much of the path, about its position.
        double beat = 0;
        double pace = 0;
    };

    struct Member {
        const Part* part = nullptr;
        const Sample* sample = nullptr;
        cubist::Instance instance;
        double walked = 0;
        double speed = 0;
    };

    /// Without `is_peopled` it is the build alone.
    Showcase(Workspace& workspace, const cubist::Backend& backend, cubist::physics::World& physics,
             bool is_peopled);
    Showcase(const Showcase&) = delete;
    Showcase& operator=(const Showcase&) = delete;
    ~Showcase();

    /// Takes up a reload.
    void refresh();

    /// Call it before the scene advances.
    void move(double seconds);

    [[nodiscard]] const std::vector<Member>& members() const { return members_; }
    [[nodiscard]] const std::vector<cubist::Diagnostic>& problems() const { return problems_; }

    /// What a picture of it should hold.
    [[nodiscard]] static cubist::Bounds bounds();
    static constexpr glm::vec3 usual_view{0.5F, 0.36F, 1};

private:
    void refresh_build();
    void refresh(Member& member);
    void enter(Member& member, const cubist::Model& model);

    Workspace& workspace_;
    const cubist::Backend& backend_;
    cubist::physics::World& physics_;
    cubist::Instance build_;
    std::vector<Member> members_;
    std::vector<cubist::Diagnostic> problems_;
};

} // namespace viewer
