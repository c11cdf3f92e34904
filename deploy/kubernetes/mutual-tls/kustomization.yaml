# Needs a secret, mechc-tls, with tls.crt, tls.key, and the clients' authority as ca.crt.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - path: certificates.yaml
