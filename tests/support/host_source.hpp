#pragma once

#include "cubist/resource/source.hpp"

#include <mutex>
#include <stdexcept>
#include <string>

namespace cubist::test {

/// A host's own source, named "host", whose files can change and whose functions can throw.
class HostSource final : public Source {
public:
    enum class Fault : std::uint8_t { none, list, contains, read };

    explicit HostSource(FileMap files) : files_(std::move(files)) {}

    void write(const std::string& path, Bytes content) {
        const std::scoped_lock lock(mutex_);
        files_[path] = std::move(content);
    }

    void remove(const std::string& path) {
        const std::scoped_lock lock(mutex_);
        files_.erase(path);
    }

    void break_at(Fault fault) {
        const std::scoped_lock lock(mutex_);
        fault_ = fault;
    }

    [[nodiscard]] std::string name() const override { return "host"; }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        return now(Fault::list)->list(folder);
    }

    [[nodiscard]] bool contains(std::string_view path) const override {
        return now(Fault::contains)->contains(path);
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t max_bytes) const override {
        return now(Fault::read)->read(path, max_bytes);
    }

private:
    [[nodiscard]] SourcePtr now(Fault call) const {
        const std::scoped_lock lock(mutex_);
        if (fault_ == call) {
            throw std::runtime_error("the drive is gone");
        }
        return make_memory_source({}, files_);
    }

    mutable std::mutex mutex_;
    FileMap files_;
    Fault fault_ = Fault::none;
};

} // namespace cubist::test
