apiVersion: apps/v1
kind: Deployment
metadata:
  name: mechc
spec:
  template:
    spec:
      containers:
        - name: mechc
          env:
            - name: MECHC_TLS_CERT
              value: /etc/mechc/tls/tls.crt
            - name: MECHC_TLS_KEY
              value: /etc/mechc/tls/tls.key
            - name: MECHC_TLS_CLIENT_CA
              value: /etc/mechc/tls/ca.crt
          volumeMounts:
            - name: tls
              mountPath: /etc/mechc/tls
              readOnly: true
      volumes:
        - name: tls
          secret:
            secretName: mechc-tls
            defaultMode: 288 # 0440, for the pod's fsGroup.
