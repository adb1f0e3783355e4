#pragma once

#include <map>
#include <string>
#include <vector>

#include "coding/project.h"

namespace pipit::coding {

/// Which of these names the project defines, as a function, a class or a variable at the top of a file, and in which
/// files. It goes by the look of a line, in any language, and looks for the first 100 names.
Task<std::map<std::string, Names>> find_definitions(Project& project, std::vector<std::string> names);

/// The files that have a word, as one that imports a module has its name.
Task<Names> files_with(Project& project, std::string word);
/// The lines that spell out a file's path, as settings and scripts do. Prose, comments and the file's own do not count.
Task<std::vector<Match>> lines_naming(Project& project, std::string path);

}  // namespace pipit::coding
