// Shapes as JSON Schema, for the OpenAPI description.
#pragma once

#include "kinds/schema/shape.h"

namespace plenum {

class JsonSchemas {
 public:
  // A shape with a name is added to `named`, and referred to.
  Value of(const Shape& shape);
  Value spelled_out(const Shape& shape);

  Value named = Value::object();

 private:
  Value of(const Field& field);
};

}  // namespace plenum
