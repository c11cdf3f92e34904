apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: mechc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: mechc
