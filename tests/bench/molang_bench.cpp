#include "base/failure.hpp"
#include "base/text.hpp"
#include "bench.hpp"
#include "cubist/base/files.hpp"
#include "cubist/molang/function.hpp"
#include "resource/json.hpp"

#include <cmath>
#include <set>

namespace cubist::bench {
namespace {

/// Of the kinds that walk cycles, idle motions and scripts are made of.
std::vector<std::string> typical_expressions() {
    return {"math.sin(query.anim_time * 120) * 4",
            "math.cos(query.anim_time * 38.17 + 180) * 80 * query.ground_speed",
            "-2 + math.sin(q.anim_time * 360 - 45) * 1.5",
            "math.abs(math.sin(q.life_time * 270)) * -12.5",
            "math.clamp(math.cos(q.anim_time * 200) * 30, -10, 25)",
            "q.ground_speed > 0.1 ? math.sin(q.life_time * 500) * 35 : 0",
            "1 + math.sin(q.life_time * 90) / 40",
            "math.lerp(-20, 35, math.pow(math.sin(q.anim_time * 75), 2))",
            "math.sin(q.anim_time * 180) * 5 + math.cos(q.life_time * 57.3) * 2.5",
            "t.phase = q.anim_time * 300; return math.max(math.sin(t.phase), 0) * q.ground_speed;"};
}

/// Both sides must agree, so none is random, reads `this` or might divide by zero.
bool is_comparable(const std::string& text) {
    const auto program = molang::Program::compile(text);
    return program && !program->constant() && text.find("random") == std::string::npos &&
           text.find("this") == std::string::npos && text.find('/') == std::string::npos;
}

/// The expressions on the keys of the published Bedrock animations.
std::vector<std::string> published_expressions(const std::filesystem::path& data) {
    std::set<std::string> found;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(data / "cases/bedrock")) {
        if (!entry.path().string().ends_with(".animation.json")) {
            continue;
        }
        const JsonDocument document(
            {.bytes = or_throw(read_file(entry.path(), Limits().file_bytes))}, {});
        std::vector<Json> pending;
        for (const Json clip : document.root()["animations"]) {
            pending.push_back(clip["bones"]);
        }
        while (!pending.empty()) {
            const Json value = pending.back();
            pending.pop_back();
            for (const Json child : value) {
                pending.push_back(child);
            }
            if (value.is_string() && value.name() != "easing" && value.name() != "lerp_mode" &&
                is_comparable(lowercase(value.string()))) {
                found.emplace(value.string());
            }
        }
    }
    return {found.begin(), found.end()};
}

void compare_molang(const Run& run, const std::string& name, std::vector<std::string> expressions) {
    molang::Symbols symbols;
    const molang::Slot anim_time = symbols.slot("query.anim_time");
    const molang::Slot life_time = symbols.slot("query.life_time");
    const molang::Slot ground_speed = symbols.slot("query.ground_speed");
    std::vector<molang::Function> functions;
    functions.reserve(expressions.size());
    for (const std::string& expression : expressions) {
        functions.emplace_back(or_throw(molang::Program::compile(expression)), symbols);
    }
    std::vector<float> slots(symbols.names().size(), molang::unset);
    slots[ground_speed] = 0.5F;
    molang::Context context{.slots = slots};

    const std::size_t frames = 200'000 / functions.size();
    double total = 0;
    const double milliseconds = best_milliseconds(9, [&] {
        double sum = 0;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            slots[anim_time] = slots[life_time] = static_cast<float>(frame % 256) / 64;
            for (const molang::Function& function : functions) {
                sum += std::abs(function(context));
            }
        }
        total = sum;
    });

    expressions.insert(expressions.begin(), std::to_string(frames));
    const std::vector<double> peer = run_node_peer("molang.mjs", expressions);
    require_agreement(total / peer.at(1), 1, 1e-4, "the sum of the expressions' values");
    const double to_nanoseconds = 1e6 / static_cast<double>(frames * functions.size());
    run.report(
        {name, milliseconds * to_nanoseconds, peer.at(0) * to_nanoseconds, "molangjs", "ns", 30});
}

const Registration molang_benchmark("molang", [](const Run& run) {
    compare_molang(run, "evaluating a Molang expression", typical_expressions());
    if (run.data()) {
        compare_molang(run, "evaluating a Molang expression of a published clip",
                       published_expressions(*run.data()));
    }
});

} // namespace
} // namespace cubist::bench
