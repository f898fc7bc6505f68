#include "cubist/resource/pack_stack.hpp"

#include "base/failure.hpp"
#include "base/hash.hpp"
#include "resource/pack_layers.hpp"
#include "resource/read_log.hpp"

#include <algorithm>

namespace cubist {
namespace {

std::uint64_t digest(bool answer) { return answer ? 1 : ReadLog::no_such_file; }
std::uint64_t digest(const std::string& text) { return hash_bytes(text); }
std::uint64_t digest(const Key& key) { return digest(key.str()); }
std::uint64_t digest(const std::optional<Key>& key) {
    return key ? digest(*key) : ReadLog::no_such_file;
}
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
    std::uint64_t sum = 1;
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
    Result<std::vector<Diagnostic>> problems = guarded([&] {
        if (!source) {
            fail("a pack's source is null");
        }
        return layers_->push(source, options);
    });
    return problems ? std::move(*problems) : std::vector{problems.error()};
}

const Limits& PackStack::limits() const { return layers_->limits(); }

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

std::filesystem::path PackStack::on_disk(const Key& key) const {
    const auto location = locate(*layers_, key, Letters::exact);
    return guarded([&] {
               return location ? location->source->on_disk(location->path)
                               : std::filesystem::path();
           })
        .value_or(std::filesystem::path());
}

Result<File> PackStack::read(const Key& key) const {
    auto location = guarded([&] { return layers_->locate(key, Letters::exact); });
    if (location && !*location) {
        noted(log_, Question::read, key, false);
        return error("no such file", key);
    }
    if (!location && location.error().file.empty()) {
        location.error().file = key;
    }
    return noted(log_, Question::read, key,
                 location ? layers_->read(key, **location) : Error(location.error()));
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
        if (const Result<std::vector<Key>>& listed = layers_->keys(index)) {
            std::ranges::copy_if(*listed, std::back_inserter(keys), [prefix](const Key& key) {
                return key.path().starts_with(prefix);
            });
        }
    }
    if (!std::ranges::is_sorted(keys)) {
        std::ranges::sort(keys);
    }
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return noted(log_, Question::list, {}, std::move(keys), prefix);
}

std::vector<Diagnostic> PackStack::listing_errors() const {
    std::vector<Diagnostic> errors;
    for (std::size_t index = 0; index < layers_->size(); ++index) {
        if (const Result<std::vector<Key>>& listed = layers_->keys(index); !listed) {
            errors.push_back(listed.error());
        }
    }
    return errors;
}

Result<std::vector<Key>> PackStack::list_archive(const Key& archive) const {
    const auto location = guarded([&] { return layers_->locate(archive, Letters::exact); });
    if (location && !*location) {
        noted(log_, Question::list_archive, archive, false);
        return error("no such file", archive);
    }
    Result<std::vector<Key>> entries = guarded([&] {
        const SourcePtr zip = or_throw(layers_->archive(archive, *or_throw(location)));
        std::vector<Key> keys;
        for (const std::string& entry : zip->list({})) {
            keys.emplace_back(archive.str() + "/" + entry);
        }
        std::ranges::sort(keys);
        return keys;
    });
    return noted(log_, Question::list_archive, archive, std::move(entries));
}

} // namespace cubist
