#pragma once

#include <string>
#include <vector>

#include "base/host.h"
#include "coding/paths.h"
#include "coding/secret_values.h"
#include "effects/coding.h"

namespace pipit::coding {

/// A project's secrets: the files with a secret's name, every other name that those files have, and their values.
class SecretFiles {
 public:
  /// Reads the option `secrets`.
  SecretFiles(Host& host, given::CodingInput options);

  /// Finds the secret files and follows their links. It does nothing the second time, until `expire`.
  Task<> survey();
  /// Other programs have run, and may have made more.
  void expire() { surveyed_ = learnt_ = false; }

  /// Before `survey`, it goes by the name alone.
  bool covers(std::string_view path) const;
  /// Whether git ignored the file at any survey. A run cannot bring one to light by changing the rules.
  bool was_ignored(std::string_view path) const { return ignored_.contains(path); }
  /// Their values, and the passwords and keys in settings files that git ignores.
  Task<const SecretValues*> values();

 private:
  Task<> follow(std::string path, Names& linked);

  Host& host_;
  const Secrets names_;
  /// Files and folders that are secret under another name.
  Names aliases_;
  Names ignored_;
  std::vector<std::string> secret_paths_;
  std::vector<std::string> ignored_settings_;
  SecretValues values_;
  bool surveyed_ = false;
  bool learnt_ = false;
};

/// The program that returns those of `paths` that are secret.
Task<Json> find_secrets(Host& host, Json input);

}  // namespace pipit::coding
