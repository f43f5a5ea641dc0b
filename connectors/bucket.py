"""Puts a card in an S3-compatible bucket, for Instagram to download."""

from contextlib import closing

from connectors.platforms.failures import Postponed
from core.messages import Message, WartaError, msg
from core.settings import Connections

SIGNED_SECONDS = 24 * 3600  # as long as an Instagram container lives


def upload(connections: Connections, key: str, jpeg: bytes) -> str:
    """Returns an address from which anyone can download the file."""
    # Imported here: boto3 is slow to load, and most desks have no bucket.
    import boto3
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError, ClientError, ConnectionError, HTTPClientError

    config = Config(
        signature_version="s3v4",  # boto3 would presign the old way in us-east-1
        # Many S3-compatible services reject the checksums that boto3 adds unasked.
        request_checksum_calculation="when_required",
        connect_timeout=connections.platform_timeout_seconds,
        read_timeout=connections.platform_timeout_seconds,
        retries={"mode": "standard", "total_max_attempts": 2},
    )
    access, secret = connections.s3_access_key, connections.s3_secret_key
    place = {"Bucket": connections.s3_bucket, "Key": key}
    try:
        s3 = boto3.Session().client(
            "s3",
            endpoint_url=connections.s3_endpoint_url,
            region_name=connections.s3_region,
            aws_access_key_id=access.get_secret_value() if access else None,
            aws_secret_access_key=secret.get_secret_value() if secret else None,
            config=config,
        )
        with closing(s3):
            s3.put_object(**place, Body=jpeg, ContentType="image/jpeg")
            if connections.s3_public_url:
                return f"{connections.s3_public_url.rstrip('/')}/{key}"
            return str(s3.generate_presigned_url("get_object", place, SIGNED_SECONDS))
    except (ConnectionError, HTTPClientError):
        raise Postponed(_unreachable(connections)) from None
    except ClientError as error:
        if error.response["ResponseMetadata"]["HTTPStatusCode"] >= 500:
            raise Postponed(_unreachable(connections)) from None
        raise WartaError(
            msg(
                "The bucket {bucket} refused the card ({code}). Check its name and keys in"
                " Settings.",
                bucket=str(connections.s3_bucket),
                code=str(error.response["Error"].get("Code")),
            )
        ) from None
    except (BotoCoreError, ValueError):
        raise WartaError(_unreachable(connections)) from None


def _unreachable(connections: Connections) -> Message:
    return msg(
        "The bucket {bucket} could not be reached. Check its name, endpoint and region in"
        " Settings.",
        bucket=str(connections.s3_bucket),
    )
