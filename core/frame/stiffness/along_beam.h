#pragma once

#include "core/frame/stiffness/element.h"

// Finds the greatest deflection and stresses along one beam.
namespace mechc::frame {

// `forces` are those of the beam's nodes on it.
BeamResponse ResponseOf(const Beam& beam, const CrossSection& section, const Element& element,
                        const Element::Unknowns& motion, const Element::Unknowns& forces);

}  // namespace mechc::frame
