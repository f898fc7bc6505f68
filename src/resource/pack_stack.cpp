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

/// A file is hashed before its parts are read, so a log never holds a later version than its load
/// saw.
struct HashedFile {
    OpenFilePtr file;
    std::uint64_t hash = 0;
};

std::uint64_t digest(const HashedFile& file) { return file.hash; }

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

const Reach* reach_of(const ReadLog* log) { return log == nullptr ? nullptr : &log->reach(); }

/// A source that throws has no such file, and says why when the file is read.
std::optional<PackLayers::Location> locate(const PackLayers& layers, const ReadLog* log,
                                           const Key& key, Letters letters = Letters::exact) {
    return value_or([&] { return layers.locate(key, letters, reach_of(log)); }, {});
}

std::string why_absent(const Key& key, const ReadLog* log) {
    if (log == nullptr || !is_bare(key) || log->reach().was_given(key)) {
        return "no such file";
    }
    const Key& origin = log->reach().origin;
    if (origin.empty()) {
        return "out of reach: a model in a pack reads no file outside the packs";
    }
    const std::string_view folder = origin.path().substr(0, origin.path().rfind('/') + 1);
    return key.path().starts_with(folder)
               ? "no such file"
               : "no such file within reach: outside its folder, a model reads only the images and "
                 "materials of a nearby folder such as ../textures";
}

/// What `use` makes of the file's location, or why there is no such file. Either is noted.
template <class Use>
auto with_file(const PackLayers& layers, ReadLog* log, Question question, const Key& key,
               const Use& use) -> std::invoke_result_t<Use, PackLayers::Location> {
    auto location = guarded([&] { return layers.locate(key, Letters::exact, reach_of(log)); });
    if (location && !*location) {
        noted(log, question, key, false);
        return error(why_absent(key, log), key);
    }
    if (!location && location.error().file.empty()) {
        location.error().file = key;
    }
    return noted(log, question, key, location ? use(**location) : Error(location.error()));
}

} // namespace

PackStack::PackStack(const Limits& limits, std::optional<int> pack_format)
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

Result<void> PackStack::push_surroundings(const std::filesystem::path& folder) {
    return guarded([&] { layers_->push_surroundings(folder); });
}

const Limits& PackStack::limits() const { return layers_->limits(); }

int PackStack::pack_format() const { return layers_->pack_format(); }

bool PackStack::contains(const Key& key) const {
    return noted(log_, Question::contains, key, locate(*layers_, log_, key).has_value());
}

std::optional<Key> PackStack::find(const Key& key) const {
    std::optional<Key> found;
    if (locate(*layers_, log_, key)) {
        found = key;
    } else if (const auto location = locate(*layers_, log_, key, Letters::any_case)) {
        found = location->spelled;
    }
    return noted(log_, Question::find, key, std::move(found));
}

std::string PackStack::pack_of(const Key& key) const {
    const auto location = locate(*layers_, log_, key);
    return noted(log_, Question::pack_of, key,
                 location ? layers_->pack(location->layer) : std::string());
}

std::filesystem::path PackStack::on_disk(const Key& key) const {
    const auto location = locate(*layers_, log_, key);
    return location ? value_or([&] { return location->source->on_disk(location->path); }, {})
                    : std::filesystem::path();
}

Result<File> PackStack::read(const Key& key) const {
    return with_file(
        *layers_, log_, Question::read, key,
        [&](const PackLayers::Location& location) { return layers_->read(key, location); });
}

Result<OpenFilePtr> PackStack::open(const Key& key) const {
    const auto open_hashed = [&](const PackLayers::Location& location) {
        return guarded([&] {
                   const OpenFilePtr file = or_throw(layers_->open(key, location));
                   const std::uint64_t place =
                       digest(layers_->pack(location.layer)) + location.layer;
                   return HashedFile{file, log_ == nullptr ? 0 : hash_file(*file) + place};
               })
            .map_error(
                [&](const Diagnostic& problem) { return layers_->about(key, location, problem); });
    };
    return with_file(*layers_, log_, Question::open, key, open_hashed)
        .map([](const HashedFile& hashed) { return hashed.file; });
}

std::vector<Result<File>> PackStack::read_all(const Key& key) const {
    std::vector<Result<File>> files;
    const auto [first, last] = layers_->layers_for(key, reach_of(log_));
    for (std::size_t index = first; index < last; ++index) {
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
        } else {
            rethrow_shortage(listed.error());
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
    const auto list_entries = [&](const PackLayers::Location& location) {
        return guarded([&] {
            const SourcePtr zip = or_throw(layers_->archive(archive, location));
            std::vector<Key> keys;
            for (const std::string& entry : zip->list({})) {
                keys.emplace_back(archive.str() + "/" + entry);
            }
            std::ranges::sort(keys);
            return keys;
        });
    };
    return with_file(*layers_, log_, Question::list_archive, archive, list_entries);
}

} // namespace cubist
