#pragma once

#include <memory>

#include "model/model.hpp"

namespace undula::input {

/// A model whose site is still being filled in.
struct Draft : Model {
  Draft() { Model::site = site; }
  Draft(const Draft& other) : Draft(static_cast<const Model&>(other)) {}
  explicit Draft(const Model& other) : Model(other), site(std::make_shared<Site>(*other.site)) {
    Model::site = site;
  }
  Draft& operator=(const Draft&) = delete;
  ~Draft() = default;

  std::shared_ptr<Site> site = std::make_shared<Site>();
};

}  // namespace undula::input
