apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: queue-autoscale
spec:
  secretTargetRef:
    - {parameter: token, name: queue-autoscale, key: token}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: queue-autoscale
spec:
  scaleTargetRef:
    name: queue-autoscale
  # Never 0: the managers themselves serve the signal.
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - type: metrics-api
      # Replicas are the value over targetValue: one pod for each recommended host.
      metricType: AverageValue
      metadata:
        # KEDA asks from its own namespace, so replace "default" with yours.
        url: http://queue-autoscale.default.svc:9464/api/cluster
        valueLocation: scale_signal.recommended_hosts
        targetValue: "1"
        authMode: bearer
      authenticationRef:
        name: queue-autoscale
