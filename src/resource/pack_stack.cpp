#include "cubist/resource/pack_stack.hpp"

#include "base/failure.hpp"
#include "base/hash.hpp"
#include "resource/pack_layers.hpp"
#include "resource/read_log.hpp"

#include <algorithm>

namespace cubist {
namespace {

std::uint64_t digest(bool answer) { return answer ? 1 : 0; }
std::uint64_t digest(const std::string& text) { return hash_bytes(text); }
std::uint64_t digest(const Key& key) { return digest(key.str()); }
std::uint64_t digest(const std::optional<Key>& key) { return key ? digest(*key) : 0; }
std::uint64_t digest(const File& file) {
    return hash_bytes(file.bytes, digest(file.pack) + file.layer);
}

template <class Value>
std::uint64_t digest(const std::vector<Value>& values);

template <class Value>
std::uint64_t digest(const Result<Value>& result) {
    return result ? digest(*result) : digest(result.error().message);
}

template <class Value>
std::uint64_t digest(const std::vector<Value>& values) {
    std::uint64_t sum = 0;
    for (const Value& value : values) {
        sum = sum * 31 + digest(value);
    }
    return sum;
}

template <class Answer>
Answer noted(ReadLog* log, Question question, const Key& subject, Answer answer,
             std::string_view prefix = {}) {
    if (log != nullptr) {
        log->note({question, subject, std::string(prefix), digest(answer)});
    }
    return answer;
}

/// A source that throws has no such file, and says why when the file is read.
std::optional<PackLayers::Location> locate(const PackLayers& layers, const Key& key,
                                           Letters letters) {
    return guarded([&] { return layers.locate(key, letters); }).value_or(std::nullopt);
}

} // namespace

PackStack::PackStack(const Limits& limits, int pack_format)
    : layers_(std::make_shared<PackLayers>(limits, pack_format)) {}

PackStack PackStack::logging_to(ReadLog& log) const {
    PackStack view = *this;
    view.log_ = &log;
    return view;
}

std::vector<Diagnostic> PackStack::push(const SourcePtr& source, const PackOptions& options) {
    Result<void> pushed = guarded([&] { layers_->push(source, options); });
    if (pushed) {
        return {};
    }
    pushed.error().severity = Severity::warning;
    return {pushed.error()};
}

int PackStack::pack_format() const { return layers_->pack_format(); }

bool PackStack::contains(const Key& key) const {
    return noted(log_, Question::contains, key, locate(*layers_, key, Letters::exact).has_value());
}

std::optional<Key> PackStack::find(const Key& key) const {
    std::optional<Key> found;
    if (locate(*layers_, key, Letters::exact)) {
        found = key;
    } else if (const auto location = locate(*layers_, key, Letters::any_case)) {
        found = location->spelled;
    }
    return noted(log_, Question::find, key, std::move(found));
}

std::string PackStack::pack_of(const Key& key) const {
    const auto location = locate(*layers_, key, Letters::exact);
    return noted(log_, Question::pack_of, key,
                 location ? layers_->pack(location->layer) : std::string());
}

Result<File> PackStack::read(const Key& key) const {
    Result<File> file = guarded([&] {
                            return layers_->locate(key, Letters::exact);
                        }).and_then([&](const std::optional<PackLayers::Location>& location) {
        return location ? layers_->read(key, *location) : error("no such file", key);
    });
    return noted(log_, Question::read, key, std::move(file));
}

std::vector<Result<File>> PackStack::read_all(const Key& key) const {
    std::vector<Result<File>> files;
    for (std::size_t index = 0; index < layers_->size(); ++index) {
        const auto location =
            guarded([&] { return layers_->in_layer(index, key, Letters::exact); });
        if (!location) {
            files.emplace_back(Error(location.error()));
        } else if (*location) {
            files.push_back(layers_->read(key, **location));
        }
    }
    return noted(log_, Question::read_all, key, std::move(files));
}

std::vector<Key> PackStack::list(std::string_view prefix) const {
    std::vector<Key> keys;
    for (std::size_t index = 0; index < layers_->size(); ++index) {
        std::ranges::copy_if(layers_->keys(index), std::back_inserter(keys),
                             [prefix](const Key& key) { return key.path().starts_with(prefix); });
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return noted(log_, Question::list, {}, std::move(keys), prefix);
}

Result<std::vector<Key>> PackStack::list_archive(const Key& archive) const {
    Result<std::vector<Key>> entries = guarded([&] {
        const auto location = layers_->locate(archive, Letters::exact);
        if (!location) {
            throw Failure({.file = archive, .message = "no such file"});
        }
        std::vector<Key> keys;
        for (const std::string& entry : or_throw(layers_->archive(archive, *location))->list({})) {
            if (!entry.starts_with("../")) {
                keys.emplace_back(archive.str() + "/" + entry);
            }
        }
        std::ranges::sort(keys);
        return keys;
    });
    return noted(log_, Question::list_archive, archive, std::move(entries));
}

} // namespace cubist
