#include "core/section/catalogue.h"

namespace mechc {

const std::vector<Profile>& Catalogue() {
  static const std::vector<Profile> catalogue{
      profiles::Triangle(), profiles::AFrame(),  profiles::Y(),         profiles::T(),
      profiles::ThreeFin(), profiles::Square(),  profiles::Rectangle(), profiles::Diamond(),
      profiles::Cross(),    profiles::FourFin(),
  };
  return catalogue;
}

}  // namespace mechc
