import os
import sys
import time

from celery import Celery

app = Celery("sleepapp", broker=os.environ.get("BROKER_URL") or os.environ.get("REDIS_URL") or sys.exit("set REDIS_URL"))
app.conf.task_acks_late = os.environ.get("ACKS_LATE") == "1"


@app.task(bind=True, name="sleep_job")
def sleep_job(self, seconds, enqueued):
    started = time.time()
    if os.environ.get("JOB_LOG"):
        with open(os.environ["JOB_LOG"] + ".started", "a") as log:
            log.write(os.environ.get("AUTOSCALE_WORKER_ID", "") + "\n")
    time.sleep(abs(seconds))
    while os.path.exists(os.environ.get("JOB_LOG", "") + ".hold"):
        time.sleep(0.1)
    if seconds < 0:
        raise RuntimeError("asked to fail")
    if os.environ.get("JOB_LOG"):
        with open(os.environ["JOB_LOG"], "a") as log:
            log.write(f"{self.request.id} {enqueued:.3f} {started:.3f} {time.time():.3f}\n")
