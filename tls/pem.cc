#include "tls/pem.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

namespace mechc::tls {
namespace {

constexpr uintmax_t kMostBytes = 1 << 20;
constexpr std::string_view kCertificate = "a usable certificate";

using Context = std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)>;

Context NewContext() {
  Context context(SSL_CTX_new(TLS_method()), SSL_CTX_free);
  // OpenSSL's default callback would stop and ask for a passphrase at the terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  return context;
}

std::string Read(const PemFile& file) {
  // The type is checked before the file is opened, since opening a pipe would wait for a writer.
  std::error_code error;
  const auto status = std::filesystem::status(file.path, error);
  if (!error && (!is_regular_file(status) || std::filesystem::file_size(file.path) > kMostBytes)) {
    throw BadPemFile(file, "is not a regular file of 1 MiB or less");
  }
  std::ifstream stream(file.path, std::ios::binary);
  if (!stream) throw BadPemFile(file, fmt::format("cannot be read: {}", std::strerror(errno)));
  return {std::istreambuf_iterator<char>(stream), {}};
}

void Check(int result, const PemFile& file, std::string_view contents) {
  if (result == 1) return;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  ERR_clear_error();
  throw BadPemFile(file, fmt::format("does not hold {} as PEM: UTF-8 text with a line that starts "
                                     "-----BEGIN (OpenSSL says: {})",
                                     contents, reason != nullptr ? reason : "nothing"));
}

}  // namespace

BadPemFile::BadPemFile(const PemFile& file, const std::string& fault)
    : std::runtime_error(fmt::format("{} {:?} {}", file.flag, file.path, fault)) {}

Identity ReadIdentity(const PemFile& certificate_chain, const PemFile& private_key) {
  Identity identity{Read(certificate_chain), Read(private_key)};
  const Context context = NewContext();
  // The key is loaded first, so that a mismatched key and an unreadable key give different errors.
  Check(SSL_CTX_use_PrivateKey_file(context.get(), private_key.path.c_str(), SSL_FILETYPE_PEM),
        private_key, "a private key with no passphrase");
  Check(SSL_CTX_use_certificate_chain_file(context.get(), certificate_chain.path.c_str()),
        certificate_chain, kCertificate);
  if (SSL_CTX_check_private_key(context.get()) != 1) {
    throw BadPemFile(private_key, "is not the key of " + certificate_chain.flag);
  }
  return identity;
}

std::string ReadAuthorities(const PemFile& certificates) {
  std::string text = Read(certificates);
  Check(SSL_CTX_load_verify_file(NewContext().get(), certificates.path.c_str()), certificates,
        kCertificate);
  return text;
}

}  // namespace mechc::tls
