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
  name: emails
spec:
  # The HPA removes any pod, busy or not, so its grace must outlast the longest job.
  scaleTargetRef:
    name: emails
  minReplicaCount: 0
  maxReplicaCount: 20
  # The advice is already damped, so each delay is as short as it can be.
  # The HPA's own 15 s and 10% are settings of the whole cluster.
  pollingInterval: 1
  cooldownPeriod: 0
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 0
          policies:
            - {type: Pods, value: 1000, periodSeconds: 1}
        scaleDown:
          stabilizationWindowSeconds: 0
          policies:
            - {type: Percent, value: 100, periodSeconds: 1}
  triggers:
    - type: metrics-api
      # Replicas are the value over targetValue.
      metricType: AverageValue
      metadata:
        # KEDA asks from its own namespace, so replace "default" with yours.
        url: http://queue-autoscale.default.svc:9464/api/workloads/emails
        valueLocation: desired_workers
        targetValue: "1"
        authMode: bearer
      authenticationRef:
        name: queue-autoscale
