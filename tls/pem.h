#pragma once

#include <stdexcept>
#include <string>

// Reads PEM files for the server and its clients. Each is tried in OpenSSL first, since gRPC
// reports a bad one only as a failure to listen or to connect.
namespace mechc::tls {

struct PemFile {
  std::string flag;  // The one that named it, for messages.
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

Identity ReadIdentity(const PemFile& certificate_chain, const PemFile& private_key);

std::string ReadAuthorities(const PemFile& certificates);

}  // namespace mechc::tls
