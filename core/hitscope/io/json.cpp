#include <hitscope/io/json.h>

namespace hitscope {

// Inlined, these swell every file that builds JSON, and g++ 12 warns wrongly about the variant's unused bytes.
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

} // namespace hitscope
