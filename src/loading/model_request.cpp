#include "cubist/loading/model_request.hpp"

std::size_t
std::hash<cubist::ModelRequest>::operator()(const cubist::ModelRequest& request) const noexcept {
    const cubist::ModelOptions& options = request.options;
    std::size_t result = options.neighbors.bits();
    const auto mix = [&result](const std::string& text) {
        result = result * 31 + std::hash<std::string>{}(text);
    };
    mix(request.key.str());
    mix(options.geometry);
    mix(options.texture.str());
    for (const cubist::Properties* properties : {&options.state, &options.item}) {
        for (const auto& [name, value] : *properties) {
            mix(value);
        }
    }
    return result;
}
