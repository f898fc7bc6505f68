#pragma once

#include "base/failure.hpp"
#include "scene/advancer.hpp"
#include "scene/attachments.hpp"

#include <array>
#include <map>
#include <set>

namespace cubist {

struct Scene::State {
    explicit State(Library& source) : library(&source) {}

    Library* library;
    /// The publish that the atlas and the groups' models came from.
    std::uint64_t revision = library->revision();
    std::shared_ptr<Atlas> atlas = library->atlas();
    InstanceTable table{library->options().limits};
    Attachments attachments;
    Advancer advancer;
    std::shared_ptr<PoseStage> stage;
    /// By canonical name.
    std::map<std::string, QueryFunction, std::less<>> queries;
    /// By their bit in `InstanceState::backends`.
    std::array<std::weak_ptr<const char>, 32> backends;
    std::vector<Event> events;
    double time = 0;
    std::set<Diagnostic> logged;

    /// 0 for a backend that nothing was ever added to.
    [[nodiscard]] std::uint32_t bit_of(const Backend& backend) const;
    [[nodiscard]] std::uint32_t claim_bit(const Backend& backend);

    void log_once(const Diagnostic& mistake);
    /// What fails is logged, and keeps the version that it has.
    void take_up_reload();
    /// An instance whose state cannot be carried over starts again, and the log hears of it.
    void replace_model(Group& group, const ModelPtr& model);
    void link_queries(Group& group) const;
    /// All of them, or none.
    std::vector<Instance> create(Group& group, std::span<const Transform> transforms);
    Group& group_for(const ModelRequest& request);
    void move(const Member& member, const Transform& transform) const;
    Result<void> play(Instance instance, FunctionRef<Playable(const Member&)> find,
                      const PlayOptions& options);

    /// Visits the instances that exist, and then fails if any did not.
    template <class Visit>
    void for_each(std::span<const Instance> instances, Visit visit) const {
        bool met_stale = false;
        for (std::size_t index = 0; index < instances.size(); ++index) {
            if (const std::optional<Member> member = table.find(instances[index])) {
                visit(*member, index);
            } else {
                met_stale = true;
            }
        }
        if (met_stale) {
            InstanceTable::fail_stale();
        }
    }

    /// Runs `work` on an instance, and turns a failure into a result that names the model.
    template <class Work>
    auto with(Instance instance, Work work) const {
        auto result = guarded([&] { return work(table.at(instance)); });
        if (const auto member = result ? std::nullopt : table.find(instance)) {
            result.error().file = member->group->request.value_or(ModelRequest{}).key;
        }
        return result;
    }

    /// The same for work that changes the pose.
    template <class Work>
    Result<void> change(Instance instance, Work work) {
        Result<void> result = with(instance, [&work](const Member& member) {
            work(member);
            member.state().is_touched = true;
        });
        if (!result) {
            log_once(result.error());
        }
        return result;
    }
};

/// Throws a `Failure` that names `what`.
void require_finite(std::initializer_list<double> numbers, std::string_view what);
void require_finite(const Transform& transform);

} // namespace cubist
