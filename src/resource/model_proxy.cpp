#include "resource/model_proxy.hpp"

#include "base/failure.hpp"
#include "resource/json.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist {
namespace {

/// `reached[n]` says whether the pattern so far can match the path's first n bytes.
using Reached = std::vector<char>;

void skip_run(Reached& reached, std::string_view path, bool crosses_slashes) {
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (reached[i] != 0 && (crosses_slashes || path[i] != '/')) {
            reached[i + 1] = 1;
        }
    }
}

void skip_folders(Reached& reached, std::string_view path) {
    bool started = false;
    for (std::size_t i = 0; i < path.size(); ++i) {
        started = started || reached[i] != 0;
        if (started && path[i] == '/') {
            reached[i + 1] = 1;
        }
    }
}

void match_one(Reached& reached, std::string_view path, char wanted) {
    const auto continues_character = [path](std::size_t at) {
        return at < path.size() && (static_cast<unsigned char>(path[at]) & 0xC0U) == 0x80;
    };
    reached.back() = 0;
    for (std::size_t i = path.size(); i-- > 0;) {
        if (std::exchange(reached[i], 0) != 0 &&
            (wanted == '?' ? path[i] != '/' : path[i] == wanted)) {
            std::size_t end = i + 1;
            while (wanted == '?' && continues_character(end)) {
                ++end;
            }
            reached[end] = 1;
        }
    }
}

std::string_view plain_beginning(std::string_view pattern) {
    return pattern.substr(0, pattern.find_first_of("*?"));
}

/// Removes the plain beginning and ending, which decide most cases. False if they differ.
bool strip_plain_ends(std::string_view& pattern, std::string_view& path) {
    const std::string_view beginning = plain_beginning(pattern);
    if (!path.starts_with(beginning)) {
        return false;
    }
    pattern.remove_prefix(beginning.size());
    path.remove_prefix(beginning.size());
    // A slash may be part of `**/`.
    const std::string_view ending = pattern.substr(pattern.find_last_of("*?/") + 1);
    if (!path.ends_with(ending)) {
        return false;
    }
    pattern.remove_suffix(ending.size());
    path.remove_suffix(ending.size());
    return true;
}

/// What `matches_pattern` takes at worst.
std::size_t steps_to_match(std::string_view pattern, std::string_view path) {
    constexpr std::size_t bytes_a_step = 64;
    return strip_plain_ends(pattern, path) ? 2 + pattern.size() * (path.size() + 8) / bytes_a_step
                                           : 1;
}

ModelProxy::Rule read_rule(std::string_view name_space, Json entry) {
    constexpr std::size_t longest = 1024;
    if (name_space.size() + entry.string().size() > longest) {
        entry.fail(fmt::format("a pattern has at most {} bytes", longest));
    }
    const bool excludes = entry.string().starts_with('!');
    std::string pattern(entry.string().substr(excludes ? 1 : 0));
    std::ranges::replace(pattern, '\\', '/');
    return {std::string(name_space), std::move(pattern), excludes, entry.warning({})};
}

} // namespace

bool matches_pattern(std::string_view pattern, std::string_view path) {
    if (!strip_plain_ends(pattern, path)) {
        return false;
    }
    Reached reached(path.size() + 1);
    reached.front() = 1;
    while (!pattern.empty()) {
        if (pattern.starts_with("**/")) {
            skip_folders(reached, path);
            pattern.remove_prefix(3);
        } else if (pattern.starts_with('*')) {
            const bool doubled = pattern.starts_with("**");
            skip_run(reached, path, doubled);
            pattern.remove_prefix(doubled ? 2 : 1);
        } else {
            match_one(reached, path, pattern.front());
            pattern.remove_prefix(1);
        }
    }
    return reached.back() != 0;
}

ModelProxy::ModelProxy(const PackStack& packs, std::span<const Key> files, const Limits& limits,
                       std::vector<Diagnostic>& diagnostics)
    : included_(files.size()), excluded_(files.size()) {
    for (const Key& key : files) {
        if (key.path() != proxy_path) {
            continue;
        }
        for (Result<File>& file : packs.read_all(key)) {
            const Result<void> added =
                guarded([&] { add_rules(or_throw(std::move(file)), limits, diagnostics); });
            if (!added) {
                diagnostics.push_back(added.error());
                unreadable_.push_back(added.error());
            }
        }
    }
    for (auto rule = rules_.begin(); rule != rules_.end(); ++rule) {
        const Result<bool> has_matched = guarded([&] { return apply(*rule, files, limits); });
        if (!has_matched) {
            Diagnostic& problem = diagnostics.emplace_back(rule->source);
            problem.severity = Severity::error;
            problem.message = "patterns from here on are ignored: " + has_matched.error().message;
            rules_.erase(rule, rules_.end());
            break;
        }
        if (!*has_matched) {
            diagnostics.emplace_back(rule->source).message =
                fmt::format(R"("{}" matches no file in "{}")", rule->pattern, rule->name_space);
        }
    }
}

void ModelProxy::add_rules(File file, const Limits& limits, std::vector<Diagnostic>& diagnostics) {
    packs_.insert(file.pack);
    const JsonDocument document(std::move(file), limits);
    std::size_t entries = entries_;
    for (const Json patterns : document.root().members()) {
        entries += 1 + patterns.size();
    }
    document.root().check_limit(entries, limits.list_entries, "patterns", "list_entries");
    entries_ = entries;
    for (const Json patterns : document.root()) {
        if (!patterns.is_array()) {
            diagnostics.push_back(
                patterns.diagnostic(Severity::error, "expected an array of patterns"));
            continue;
        }
        for (const Json entry : patterns) {
            if (Result<Rule> rule = guarded([&] { return read_rule(patterns.name(), entry); })) {
                rules_.push_back(std::move(*rule));
            } else {
                diagnostics.push_back(rule.error());
            }
        }
    }
}

bool ModelProxy::apply(const Rule& rule, std::span<const Key> files, const Limits& limits) {
    const std::string start = fmt::format("{}:{}", rule.name_space, plain_beginning(rule.pattern));
    bool has_matched = false;
    for (auto file = std::ranges::lower_bound(files, start, {}, &Key::str);
         file != files.end() && file->str().starts_with(start); ++file) {
        steps_ += steps_to_match(rule.pattern, file->path());
        check_limit(steps_, limits.load_steps, "steps", "load_steps");
        if (rule.matches(*file)) {
            (rule.excludes ? excluded_ : included_)[file - files.begin()] = true;
            has_matched = true;
        }
    }
    return has_matched;
}

const ModelProxy::Rule* ModelProxy::deciding_rule(const Key& key) const {
    const Rule* deciding = nullptr;
    for (const Rule& rule : rules_) {
        if (rule.excludes && rule.matches(key)) {
            return &rule;
        }
        if (!rule.excludes && deciding == nullptr && rule.matches(key)) {
            deciding = &rule;
        }
    }
    return deciding;
}

} // namespace cubist
