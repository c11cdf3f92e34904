// Reads PEM files for the server and its clients. Each file is first tried in OpenSSL, because gRPC
// reports a bad one only as a failure to listen or to connect.
#pragma once

#include <stdexcept>
#include <string>

namespace mechc::tls {

struct PemFile {
  std::string flag;  // The flag that gave the path, which error messages name.
  std::string path;
};

class BadPemFile : public std::runtime_error {
 public:
  BadPemFile(const PemFile& file, const std::string& fault);
};

struct Identity {
  std::string certificate_chain;
  std::string private_key;
};

// Throws BadPemFile if either file is unusable, or if the key is not the certificate's.
Identity ReadIdentity(const PemFile& certificate_chain, const PemFile& private_key);

// Returns the text of a file of trusted certificates. Throws BadPemFile.
std::string ReadAuthorities(const PemFile& certificates);

}  // namespace mechc::tls
