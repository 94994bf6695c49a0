#!/bin/sh
# Points this workspace's DVC at the team's bucket, and serves it. Arguments go to `aspectra up`.
set -eu

python - <<'PYTHON'
import os

import boto3

s3, bucket = boto3.client("s3"), os.environ["ASPECTRA_BUCKET"]
if bucket not in (found["Name"] for found in s3.list_buckets()["Buckets"]):
    s3.create_bucket(Bucket=bucket)
PYTHON

dvc remote add --quiet --default --force team "s3://$ASPECTRA_BUCKET/dvc"
exec aspectra up "$@"
