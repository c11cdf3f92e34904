apiVersion: v1
kind: Service
metadata:
  name: mechc
spec:
  # Headless. A cluster IP balances connections, and gRPC sends every call down one.
  clusterIP: None
  selector:
    app.kubernetes.io/name: mechc
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
      appProtocol: grpc
    - name: metrics
      port: 9464
      targetPort: metrics
