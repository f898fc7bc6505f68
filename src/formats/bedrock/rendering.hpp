#pragma once

#include "cubist/model/model_builder.hpp"
#include "formats/bedrock/entity_file.hpp"
#include "formats/bedrock/scripts.hpp"

namespace cubist::bedrock {

/// Adds every geometry and texture that the entity's render controllers could pick, and the
/// behaviour that picks them. `idle` decides what a model cannot change, such as its materials.
void add_rendering(const EntityFile& entity, IdleEntity& idle, ModelBuilder& builder);

} // namespace cubist::bedrock
