apiVersion: v1
kind: Namespace
metadata:
  name: palestra
  labels:
    pod-security.kubernetes.io/enforce: restricted
