#pragma once

#include "cubist/pipeline/library.hpp"
#include "support/host_source.hpp"
#include "support/outcomes.hpp"
#include "support/toy_format.hpp"

#include <gmock/gmock.h>

namespace cubist::test {

/// A library with a host's format, over a host's source whose proxy selects `d:models/*`.
struct ToyLibrary {
    explicit ToyLibrary(const FileMap& models = {}, LibraryOptions options = {})
        : library(std::move(options)) {
        write("model_proxy.json", R"({"d": ["models/*"]})");
        for (const auto& [name, content] : models) {
            write(name, content);
        }
        library.pipelines().add({".toy"}, {"toy", load_toy});
        library.add_pack(source);
    }

    void write(const std::string& name, const Bytes& content) const {
        source->write("assets/d/models/" + name, content);
    }

    /// The name of a published model's first bone, or why there is no model.
    [[nodiscard]] std::string bone_of(const std::string& name) const {
        const Result<ModelPtr> model = library.model("d:models/" + name);
        return model ? (*model)->skeleton.bones.at(0).name : model.error().message;
    }

    std::shared_ptr<HostSource> source =
        std::make_shared<HostSource>(FileMap{{"pack.mcmeta", "{}"}});
    Library library;
};

} // namespace cubist::test
