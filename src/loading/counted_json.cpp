#include "loading/counted_json.hpp"

#include "base/failure.hpp"
#include "loading/steps.hpp"

#include <algorithm>

namespace cubist {

JsonDocument parse_counted(const LoadContext& context, File file) {
    constexpr std::size_t steps_a_file = 128;
    const std::size_t text_steps = file.bytes.size() / 8;
    or_throw(context.spend(steps_a_file + text_steps));
    JsonDocument document(std::move(file), context.limits());
    or_throw(context.spend(std::max(text_steps, 2 * document.value_count()) - text_steps));
    return document;
}

Json counted_list(const LoadContext& context, Json list, std::size_t steps_an_entry) {
    if (list.size() > 0) {
        list.check_limit(list.size(), context.limits().list_entries, "entries", "list_entries");
        spend_at(list, steps_an_entry * list.size(), context);
    }
    return list;
}

} // namespace cubist
