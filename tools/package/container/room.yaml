# One room, called yard, with its volume. docs/containers.md says how to use it.
apiVersion: v1
kind: Service
metadata:
  name: yard
spec:
  type: LoadBalancer
  # Bans and the limits on password guesses go by the players' own addresses, which this keeps.
  externalTrafficPolicy: Local
  selector:
    app.kubernetes.io/name: netgizmo-server
    app.kubernetes.io/instance: yard
  ports:
    - name: game
      protocol: UDP
      port: 27717
      targetPort: game
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: yard
spec:
  replicas: 1 # a second would be another world behind the same address
  serviceName: yard
  selector:
    matchLabels:
      app.kubernetes.io/name: netgizmo-server
      app.kubernetes.io/instance: yard
  template:
    metadata:
      labels:
        app.kubernetes.io/name: netgizmo-server
        app.kubernetes.io/instance: yard
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9717"
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60 # it saves as it stops
      securityContext:
        runAsNonRoot: true
        runAsUser: 27717
        runAsGroup: 27717
        fsGroup: 27717
        fsGroupChangePolicy: OnRootMismatch # or each start would open the key and the world to the group
        seccompProfile:
          type: RuntimeDefault
      initContainers:
        - name: wait-for-map
          image: &image netgizmo-server:0.1.0 # where you have pushed it
          command: [sh, -c, "until [ -e /data/yard.map ]; do sleep 1; done"]
          securityContext: &restricted
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /data
      containers:
        - name: server
          image: *image
          env:
            - name: NETGIZMO_OPT_MAP
              value: /data/yard.map
            - name: NETGIZMO_OPT_PASSWORD_FILE
              value: /secret/password
            - name: NETGIZMO_OPT_HTTP_PORT
              value: "9717"
            # Probes come to the pod's address. The service does not pass this port on.
            - name: NETGIZMO_OPT_HTTP_BIND
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
          ports:
            - name: game
              protocol: UDP
              containerPort: 27717
            - name: http
              containerPort: 9717
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources: # with no limit on the CPU, whose throttling would stall ticks
            requests:
              cpu: "1"
              memory: 512Mi
          securityContext: *restricted
          volumeMounts:
            - name: data
              mountPath: /data
            - name: secret
              mountPath: /secret
              readOnly: true
            - name: temporary # for the socket of netgizmo-ctl
              mountPath: /tmp
      volumes:
        - name: secret
          secret:
            secretName: yard
            defaultMode: 0440
        - name: temporary
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 2Gi
