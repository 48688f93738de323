# Serves a trained bot. The same image runs Rasa, the action server and the desk: see compose.yml.
FROM python:3.10-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/locks/rasa.txt /source && rm -r /source \
    && useradd --create-home bot && install -d -o bot /state
USER bot
ENV RASA_TELEMETRY_ENABLED=false TF_CPP_MIN_LOG_LEVEL=3 RASA_MVDB_OUTBOX=/state/outbox.db
WORKDIR /bot
CMD ["rasa", "run"]
