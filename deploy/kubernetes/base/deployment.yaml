apiVersion: apps/v1
kind: Deployment
metadata:
  name: mechc
spec:
  # No count of replicas: each apply would undo the autoscaler's.
  selector:
    matchLabels:
      app.kubernetes.io/name: mechc
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: mechc
    spec:
      automountServiceAccountToken: false
      # They would arrive as MECHC_* variables.
      enableServiceLinks: false
      # The sleep before the stop, the drain delay, the grace period, and time to exit.
      terminationGracePeriodSeconds: 100
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: mechc
      containers:
        - name: mechc
          image: mechc
          imagePullPolicy: IfNotPresent
          env:
            # Long enough for a client that still has this address to see NOT_SERVING.
            - name: MECHC_DRAIN_DELAY
              value: "1"
            - name: MECHC_GRACE_PERIOD
              value: "20"
            # A client looks for new replicas only when it reconnects, and at most every 30 s.
            - name: MECHC_MAX_CONNECTION_AGE
              value: "20"
          lifecycle:
            # A pod leaves DNS as soon as it is told to stop, but serves on until every client has
            # seen that: 30 s for a cached answer, 30 s to the next look-up, and some to spare.
            preStop:
              exec:
                command: [sleep, "70"]
          ports:
            - name: grpc
              containerPort: 50051
            - name: health
              containerPort: 50052
            - name: metrics
              containerPort: 9464
          startupProbe:
            grpc:
              port: 50052
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            grpc:
              port: 50052
              service: mechc.v1.GeometryService
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc:
              port: 50052
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests:
              cpu: "1"
              memory: 256Mi
            # The server takes its counts of threads and workers from the CPU limit.
            limits:
              cpu: "2"
              memory: 1536Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
