// Puts the mark of core/export/mark.h in a finished file, at a place that the readers of its format
// ignore. There is one function for each syntax.
#pragma once

#include <string>

namespace mechc::server {

void MarkXml(std::string& file);
void MarkStep(std::string& file);
void MarkDxf(std::string& file);
void MarkPython(std::string& file);
void MarkCsv(std::string& file);
void MarkStl(std::string& file);
void MarkGlb(std::string& file);
void MarkZip(std::string& file);
void MarkPng(std::string& file);

}  // namespace mechc::server
