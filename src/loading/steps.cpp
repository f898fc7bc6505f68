#include "loading/steps.hpp"

#include <vector>

namespace cubist {

void spend_at(Json source, std::size_t steps, const LoadContext& context) {
    if (const Result<void> allowed = context.spend(steps); !allowed) {
        source.fail(allowed.error().message);
    }
}

void spend_on_whole(Json value, std::size_t steps_each, const LoadContext& context) {
    std::size_t steps = steps_each;
    for (std::vector<Json> pending{value}; !pending.empty();) {
        const Json parent = pending.back();
        pending.pop_back();
        const bool is_vector = parent.is_array() && parent.size() <= 4;
        for (const Json child : parent) {
            steps += is_vector && child.is_number() ? 1 : steps_each;
            steps += steps_to_copy(child.name()) +
                     (child.is_string() ? steps_to_copy(child.string()) : 0);
            if (child.size() > 0) {
                pending.push_back(child);
            }
        }
    }
    spend_at(value, steps, context);
}

} // namespace cubist
