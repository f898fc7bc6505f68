#pragma once

#include "base/text.hpp"
#include "cubist/resource/pack_stack.hpp"
#include "resource/open_files.hpp"
#include "resource/reach.hpp"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace cubist {

enum class Letters : std::uint8_t { exact, any_case };

/// Finds the source and path behind a key. What a host's source throws goes on, as a `Failure` that
/// names the pack.
class PackLayers {
public:
    /// A file that exists.
    struct Location {
        const Source* source = nullptr;
        std::string path;
        std::size_t layer = 0;
        /// As the pack spells it. Empty if that is how it was asked for.
        Key spelled;
    };

    PackLayers(const Limits& limits, std::optional<int> pack_format)
        : limits_(limits), given_format_(pack_format) {}

    [[nodiscard]] std::vector<Diagnostic> push(const SourcePtr& source, const PackOptions& options);
    void push_surroundings(const std::filesystem::path& folder);

    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] int pack_format() const { return given_format_.value_or(games_format_); }
    [[nodiscard]] std::size_t size() const { return layers_.size(); }
    [[nodiscard]] const std::string& pack(std::size_t layer) const { return layers_[layer].pack; }

    /// Listed once, and kept.
    [[nodiscard]] const Result<std::vector<Key>>& keys(std::size_t layer) const;

    /// The layers that may supply a key to a load: from the first to before the second. Without a
    /// reach it is the host who asks.
    [[nodiscard]] std::pair<std::size_t, std::size_t> layers_for(const Key& key,
                                                                 const Reach* reach) const;

    [[nodiscard]] std::optional<Location> locate(const Key& key, Letters letters,
                                                 const Reach* reach) const;
    [[nodiscard]] std::optional<Location> in_layer(std::size_t index, const Key& key,
                                                   Letters letters) const;

    [[nodiscard]] Result<File> read(const Key& key, const Location& location) const;
    [[nodiscard]] Result<OpenFilePtr> open(const Key& key, const Location& location) const;

    /// The same problem, naming the file and its pack.
    [[nodiscard]] Diagnostic about(const Key& key, const Location& location,
                                   Diagnostic problem) const;

    /// Opened once, and kept.
    [[nodiscard]] Result<SourcePtr> archive(const Key& key, const Location& location) const;

private:
    /// A pack, or one of its overlays.
    struct Layer {
        SourcePtr source;
        std::string pack;
        /// The folder that holds the namespaces, or the one namespace's own folder.
        std::string root;
        /// Empty if `root` holds a folder for each.
        std::string only_name_space;
        /// For the surroundings of bare files: what the keys of those files begin with.
        std::string bare_folder;
        mutable std::once_flag listed;
        mutable Result<std::vector<Key>> keys;
        mutable std::once_flag indexed;
        mutable StringMap<const Key*> keys_by_lowercase;
    };

    void add(const SourcePtr& source, const std::string& pack, std::string root,
             std::string only_name_space);
    [[nodiscard]] std::vector<Diagnostic>
    add_overlays(const SourcePtr& source, const std::string& pack, const std::string& root);
    [[nodiscard]] const Key* listed_spelling(std::size_t index, const Key& key) const;
    [[nodiscard]] std::optional<Location> in_layers(const Key& key, Letters letters,
                                                    const Reach* reach) const;

    Limits limits_;
    std::optional<int> given_format_;
    int games_format_ = default_pack_format;
    std::deque<Layer> layers_;
    mutable std::mutex archives_mutex_;
    mutable std::unordered_map<Key, Result<SourcePtr>> archives_;
};

} // namespace cubist
